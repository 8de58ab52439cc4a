"""Starts a launch. Nothing is stored until the LMS has vouched for someone.

A cookie holds a secret, and the launch's nonce is its hash, so only that browser can finish it.
"""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.core import signing
from django.utils.translation import gettext as _

from ..accounts.tokens import digest
from ..core.exceptions import Refused
from ..core.text import one_line
from .models import Platform

PARAMETERS = ("iss", "client_id", "lti_deployment_id", "login_hint", "lti_message_hint")
LIFETIME = timedelta(minutes=10)
SALT = "LTI login"


class State(NamedTuple):
    platform: int
    nonce: str
    frame: str


def platform_for(given: Mapping[str, str]) -> Platform:
    """Raises Refused."""
    issuer, client, deployment = (one_line(given.get(name, "")) for name in PARAMETERS[:3])
    if not issuer or not given.get("login_hint"):
        raise Refused(_("This address is for an LMS. Open Kavra from a link in your course."))
    registered = Platform.objects.filter(issuer=issuer).exclude(client_id="")
    found = list(registered.filter(client_id=client) if client else registered)
    if len(found) > 1:
        found = [each for each in found if deployment in each.deployments.split()]
    if len(found) != 1:
        message = _(
            "The issuer “%(issuer)s” with the client ID “%(client)s” is not registered in Kavra. "
            "A site admin can register it."
        )
        raise Refused(message % {"issuer": issuer[:255], "client": client[:255]})
    return found[0]


def authentication_url(
    platform: Platform, given: Mapping[str, str], secret: str, launch_url: str
) -> str:
    frame = digest(given["frame"]) if given.get("frame") else ""
    parameters = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": signing.dumps(State(platform.pk, digest(secret), frame), salt=SALT),
        "nonce": digest(secret),
        **{name: given[name] for name in ("login_hint", "lti_message_hint") if given.get(name)},
    }
    return f"{platform.auth_url}{'&' if '?' in platform.auth_url else '?'}{urlencode(parameters)}"


def state_in(text: str) -> State:
    """Raises Refused."""
    try:
        return State(*signing.loads(text, salt=SALT, max_age=LIFETIME))
    except signing.SignatureExpired:
        raise Refused(_("This launch has expired.")) from None
    except signing.BadSignature:
        raise Refused(_("This launch did not start at Kavra's login address.")) from None
