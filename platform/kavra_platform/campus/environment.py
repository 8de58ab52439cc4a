"""Reads the KAVRA_OIDC_* variables for the settings."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from ..core.environment import secret, web_address

DISCOVERY = "/.well-known/openid-configuration"
# The length of allauth's column for the issuer.
MAX_ISSUER_LENGTH = 200
# The first is the standard's default. A provider may offer both but allow each client only one.
AUTH_METHODS = ("client_secret_basic", "client_secret_post")


@dataclass(frozen=True)
class Campus:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    auth_method: str
    name: str


def is_secure_url(address: str) -> bool:
    """Tells whether the URL is https, or http to this machine."""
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
    if not web_address(issuer) or len(issuer) > MAX_ISSUER_LENGTH:
        raise ImproperlyConfigured(
            "KAVRA_OIDC_ISSUER must look like https://login.example.org/realms/campus, "
            f"in at most {MAX_ISSUER_LENGTH} characters."
        )
    if not is_secure_url(issuer):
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
    """Builds allauth's SOCIALACCOUNT_PROVIDERS setting."""
    if not campus:
        return {}
    app = {
        # A subject is unique only within its issuer, so the issuer is part of the identity.
        "provider_id": campus.issuer,
        "client_id": campus.client_id,
        "secret": campus.client_secret,
        "settings": {
            "server_url": campus.issuer + DISCOVERY,
            "token_auth_method": campus.auth_method,
            "oauth_pkce_enabled": True,
        },
    }
    provider = "kavra_platform.campus.oidc.CampusProvider"
    return {"openid_connect": {"APPS": [app], "provider_class": provider}}
