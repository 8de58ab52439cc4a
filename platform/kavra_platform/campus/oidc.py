"""allauth's OpenID Connect client, with Kavra's callback URL and some checks that it lacks."""

import hashlib
from functools import cached_property
from typing import Any
from urllib.parse import quote

from allauth.socialaccount import app_settings
from allauth.socialaccount.providers.oauth2.client import OAuth2Client, OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.http import HttpRequest

from ..core.addresses import public_address
from .environment import is_secure_url

ENDPOINTS = ("authorization_endpoint", "token_endpoint", "userinfo_endpoint")


class CampusClient(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: OAuth2Client, **options: Any
    ) -> Any:
        if client.basic_auth:
            # RFC 6749, 2.3.1. A space becomes %20, which more providers decode than "+".
            client.consumer_key = quote(app.client_id, safe="")
            client.consumer_secret = quote(app.secret, safe="")
        return super().get_access_token_data(request, app, client, **options)

    @cached_property
    def openid_config(self) -> dict[str, Any]:
        try:
            config: dict[str, Any] = super().openid_config
            issuer = config["issuer"].rstrip("/")
            exposed = [name for name in ENDPOINTS if not is_secure_url(config[name])]
        except (KeyError, AttributeError, TypeError) as error:
            raise OAuth2Error(f"its discovery document is not complete: {error!r}") from None
        if issuer != self.provider_id:
            raise OAuth2Error(f"it calls itself {issuer!r}, which KAVRA_OIDC_ISSUER must match")
        # allauth does not verify the ID token's signature here, so its safety depends on TLS.
        if exposed:
            raise OAuth2Error(f"its {exposed[0]} is not https")
        return config

    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return public_address(request, "campus_callback")


class CampusProvider(OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = CampusClient

    def extract_uid(self, data: dict[str, Any]) -> str:
        subject = data.get("id_token", {}).get("sub")
        if not subject or subject != data["userinfo"].get("sub"):
            raise OAuth2Error("it sent no ID token, or one about someone else than its user info")
        uid = str(subject)
        # The standard allows 255 characters, which is more than allauth's column holds.
        if len(uid) > app_settings.UID_MAX_LENGTH or not uid.isprintable():
            return f"sha256:{hashlib.sha256(uid.encode('unicode_escape')).hexdigest()}"
        return uid

    def extract_common_fields(self, data: dict[str, Any]) -> dict[str, str]:
        claims = data["id_token"] | data["userinfo"]

        def text(claim: str) -> str:
            value = claims.get(claim)
            return " ".join(value.replace("\0", "").split()) if isinstance(value, str) else ""

        name = text("name") or f"{text('given_name')} {text('family_name')}".strip()
        return {"name": name or text("preferred_username"), "email": text("email").lower()}

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, str | bool]:
        """Keeps only the name and email, since campuses send much more than Kavra needs."""
        kept = self.extract_common_fields(data)
        # `email_verified` counts only for the address in the same set of claims.
        verified = any(
            claims.get("email_verified") in (True, "true")
            and str(claims.get("email")).lower() == kept["email"]
            for claims in (data["id_token"], data["userinfo"])
        )
        return {**kept, "email_verified": verified}

    def extract_email_addresses(self, data: dict[str, Any]) -> list[Any]:
        """Returns no addresses, so that allauth never finds an account by its email."""
        return []

    def cleanup_email_addresses(self, email: str, *_: Any, **__: Any) -> str:
        """Does nothing, since allauth's version would add the address back to the list."""
        return email
