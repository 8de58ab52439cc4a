"""Reads KAVRA_OIDC_*, for the settings."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from ..core.environment import secret, web_address

DISCOVERY = "/.well-known/openid-configuration"
# allauth's column, which holds the issuer.
LONGEST_ISSUER = 200
# The first is the standard's default. A provider may offer both, and hold each client to one.
AUTH_METHODS = ("client_secret_basic", "client_secret_post")


@dataclass(frozen=True)
class Campus:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    auth_method: str
    name: str


def is_private(address: str) -> bool:
    """Whether nobody on the network can read or change what is sent there."""
    url = urlsplit(address)
    try:
        is_here = url.hostname == "localhost" or ip_address(url.hostname or "").is_loopback
    except ValueError:
        is_here = False
    return url.scheme == "https" or (url.scheme == "http" and is_here)


def campus() -> Campus | None:
    given = {
        "KAVRA_OIDC_ISSUER": os.environ.get("KAVRA_OIDC_ISSUER", ""),
        "KAVRA_OIDC_CLIENT_ID": os.environ.get("KAVRA_OIDC_CLIENT_ID", ""),
        "KAVRA_OIDC_CLIENT_SECRET": secret("KAVRA_OIDC_CLIENT_SECRET"),
    }
    name = os.environ.get("KAVRA_OIDC_NAME", "")
    if not name and not any(given.values()):
        return None
    if missing := [variable for variable, value in given.items() if not value]:
        raise ImproperlyConfigured(
            f"Campus sign-in also needs {' and '.join(missing)}. "
            "To go without it, unset every KAVRA_OIDC_* variable."
        )
    issuer, client_id, client_secret = given.values()
    issuer = issuer.removesuffix(DISCOVERY).rstrip("/")
    if not web_address(issuer) or len(issuer) > LONGEST_ISSUER:
        raise ImproperlyConfigured(
            "KAVRA_OIDC_ISSUER must look like https://login.example.org/realms/campus, "
            f"in at most {LONGEST_ISSUER} characters."
        )
    if not is_private(issuer):
        raise ImproperlyConfigured(
            f"KAVRA_OIDC_ISSUER is {issuer!r}; it must start with https://, or anyone on the "
            "network could sign in as anyone. Plain http is only for a provider on this machine."
        )
    method = os.environ.get("KAVRA_OIDC_AUTH_METHOD") or AUTH_METHODS[0]
    if method not in AUTH_METHODS:
        raise ImproperlyConfigured(
            f"KAVRA_OIDC_AUTH_METHOD is {method!r}; it must be {' or '.join(AUTH_METHODS)}."
        )
    return Campus(issuer, client_id, client_secret, method, name)


def providers(campus: Campus | None) -> dict[str, Any]:
    """allauth's SOCIALACCOUNT_PROVIDERS."""
    if not campus:
        return {}
    app = {
        # A subject is unique only at its issuer: another's "42" must not open this one's account.
        "provider_id": campus.issuer,
        "client_id": campus.client_id,
        "secret": campus.client_secret,
        "settings": {
            "server_url": campus.issuer + DISCOVERY,
            "token_auth_method": campus.auth_method,
            "oauth_pkce_enabled": True,
        },
    }
    provider = "kavra_platform.campus.protocol.CampusProvider"
    return {"openid_connect": {"APPS": [app], "provider_class": provider}}
