"""Dynamic registration: an LMS opens a link that an admin made, and the two exchange details."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import requests
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import gettext as _
from pylti1p3.dynamic_registration import DynamicRegistration

from ..accounts.models import User
from ..accounts.tokens import digest, new_token
from ..audit.actions import Action
from ..audit.log import record
from ..core.addresses import public_address
from ..core.exceptions import Refused
from .http import session_for
from .models import Platform
from .origins import is_registered, not_registered, origin_of
from .services import GRADE_SCOPES, READ_LINE_ITEMS, READ_MEMBERS, Failure, calling

LINK_LIFETIME = timedelta(days=7)
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
SCOPES = [*GRADE_SCOPES, READ_LINE_ITEMS, READ_MEMBERS]
ENDPOINTS = {
    "auth_url": "authorization_endpoint",
    "token_url": "token_endpoint",
    "jwks_url": "jwks_uri",
}
PICKER_PLACEMENTS = ["assignment_selection", "link_selection", "module_menu_modal"]


def tool_urls(request: HttpRequest) -> dict[str, str]:
    return {name: public_address(request, f"lti_{name}") for name in ("login", "launch", "jwks")}


@transaction.atomic
def new_link(platform: Platform, by: User) -> str:
    """Returns the token of a link that replaces any earlier one."""
    token, expires_at = new_token(), timezone.now() + LINK_LIFETIME
    own = Platform.objects.filter(pk=platform.pk)
    own.update(link_digest=digest(token), link_expires_at=expires_at)
    record(by, Action.LMS_LINK_MADE, lms=platform.name)
    return token


def platform_waiting_for(token: str) -> Platform | None:
    waiting = Platform.objects.filter(client_id="", link_expires_at__gt=timezone.now())
    return waiting.filter(link_digest=digest(token)).first()


class _Registration(DynamicRegistration):
    client_name = "Kavra"
    description = "Auto-graded exercises for numpy and machine learning"

    def __init__(
        self, platform: Platform, urls: Mapping[str, str], given: Mapping[str, str]
    ) -> None:
        self._platform, self._urls, self._given = platform, urls, given
        self._is_canvas = False

    def get_request_session(self) -> requests.Session:
        return session_for(self._platform)

    def get_openid_configuration_endpoint(self) -> str:
        return self._given["openid_configuration"]

    def get_registration_token(self) -> Any:
        return self._given.get("registration_token")

    def get_initiate_login_uri(self) -> str:
        return self._urls["login"]

    def get_jwks_uri(self) -> str:
        return self._urls["jwks"]

    def get_target_link_uri(self) -> str:
        return self._urls["launch"]

    def get_redirect_uris(self) -> list[str]:
        return [self._urls["launch"]]

    def get_domain(self) -> str:
        return urlsplit(self._urls["launch"]).netloc

    def get_logo_uri(self) -> str:
        return origin_of(self._urls["launch"]) + static("web/icon.svg")

    def get_scopes(self) -> list[str]:
        return SCOPES

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "given_name", "family_name", "email"]

    def get_messages(self) -> list[Any]:
        common = {"target_link_uri": self._urls["launch"], "label": "Kavra"}
        picker: dict[str, Any] = {"type": "LtiDeepLinkingRequest", **common}
        if not self._is_canvas:
            return [picker]
        menu = {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"], **common}
        return [picker | {"placements": PICKER_PLACEMENTS}, menu]

    def lti_registration_data(self) -> dict[str, Any]:
        data = super().lti_registration_data()
        if self._is_canvas:
            # Otherwise Canvas sends neither names nor addresses.
            data[TOOL]["https://canvas.instructure.com/lti/privacy_level"] = "public"
        return data

    def get_openid_configuration(self) -> dict[str, Any]:
        """Checks the LMS's details before anything is registered with it."""
        told = super().get_openid_configuration()
        for url in (told[name] for name in (*ENDPOINTS.values(), "registration_endpoint")):
            if not is_registered(self._platform, url):
                raise Refused(not_registered(url))
        # People are known by issuer, so one LMS must not take the name of another.
        namesakes = Platform.objects.filter(issuer=told["issuer"]).exclude(client_id="")
        if any(origin_of(each.jwks_url) != origin_of(told["jwks_uri"]) for each in namesakes):
            raise Refused(_("Another LMS is registered with this issuer."))
        product = told["https://purl.imsglobal.org/spec/lti-platform-configuration"]
        self._is_canvas = product.get("product_family_code") == "canvas"
        return told

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> None:
        told, own = openid_configuration, openid_registration
        deployment = own[TOOL].get("deployment_id") or own.get("deployment_id") or ""
        found = {field: told[name] for field, name in ENDPOINTS.items()}
        found |= {
            "issuer": told["issuer"],
            "client_id": own["client_id"],
            "deployments": deployment,
        }
        for field, value in found.items():
            if not str(value).isprintable():
                raise ValueError(field)
            setattr(self._platform, field, str(value))
        self._platform.link_digest = ""


def register(platform: Platform, request: HttpRequest) -> None:
    """Raises Refused."""
    if not request.GET.get("openid_configuration"):
        raise Refused(_("Paste this link in your LMS, where it asks for a registration URL."))
    try:
        with calling():
            _Registration(platform, tool_urls(request), request.GET.dict()).register()
        platform.full_clean(exclude=["link_expires_at"])
    except Failure as failure:
        raise Refused(str(failure)) from failure
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from error
    # The library checks the LMS's answer with `assert`.
    except AssertionError as error:
        raise Refused(_("The LMS's answer could not be read.")) from error
    platform.save()
