"""Checks the signed message with which an LMS launches Kavra."""

import time
from typing import Any, cast

import jwt
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from jwcrypto.common import JWException
from pydantic import ValidationError
from pylti1p3.exception import LtiException, LtiKeyException, LtiServiceException, ToolConfException
from pylti1p3.message_launch import MessageLaunch
from pylti1p3.tool_config.dict import ToolConfDict

from ..accounts.tokens import digest
from ..core.exceptions import Refused
from .claims import LTI, Claims
from .http import session_for
from .login import state_in
from .models import Launch, Platform
from .origins import is_registered, not_registered
from .services import calling

KEEP_KEYS_SECONDS = 600
# Otherwise anyone could make Kavra ask the LMS again and again.
REFETCH_SECONDS = 5


def _key_set(platform: Platform, kid: object) -> Any:
    """Raises Failure."""
    cache_key = digest(f"LTI keys {platform.jwks_url}")
    fetched_at, by_id = cache.get(cache_key, (0, {}))
    if kid not in by_id and time.time() > fetched_at + REFETCH_SECONDS:
        with calling(), session_for(platform) as session:
            if not (response := session.get(platform.jwks_url)).ok:
                raise LtiServiceException("No keys.", response)
            by_id = {key.get("kid"): key for key in response.json()["keys"]}
        cache.set(cache_key, (time.time(), by_id), KEEP_KEYS_SECONDS)
    return {"keys": list(by_id.values())}


class _Message(MessageLaunch[Any, Any, Any, Any]):
    """The library's checks of a token. Its own state would let a nonce be used twice."""

    def __init__(self, token: str, platform: Platform, key_set: Any) -> None:
        details: Any = {
            "client_id": platform.client_id,
            "auth_login_url": platform.auth_url,
            "auth_token_url": platform.token_url,
            "deployment_ids": platform.deployments.split(),
            "key_set": key_set,
        }
        unused, config = object(), ToolConfDict({platform.issuer: details})
        super().__init__(unused, config, session_service=unused, cookie_service=unused)
        self._token = token
        # `iat` would refuse every launch from an LMS whose clock is a second ahead.
        self.set_jwt_verify_options({"verify_aud": False, "verify_iat": False, "require": ["exp"]})
        self.set_auto_validation(False)

    def _get_request_param(self, key: str) -> str:
        return self._token


def _invalid(detail: object) -> Refused:
    text = _("This is not a valid LTI 1.3 launch.")
    return Refused(f"{text} ({detail})"[:300])


def _verified_body(platform: Platform, token: str) -> dict[str, Any]:
    wrongly_signed = _("This launch is not signed with the LMS's key.")
    try:
        if (header := jwt.get_unverified_header(token)).get("alg") != "RS256":
            raise Refused(wrongly_signed)
        message = _Message(token, platform, _key_set(platform, header.get("kid")))
        message.validate_jwt_format().validate_registration()
        message.validate_jwt_signature().validate_message()
    except ToolConfException as error:
        raise Refused(
            _("This launch is from another issuer than the one that started it.")
        ) from error
    except (
        LtiException,
        JWException,
        jwt.PyJWTError,
        LookupError,
        TypeError,
        AttributeError,
    ) as error:
        if isinstance(error.__cause__, jwt.ExpiredSignatureError):
            raise Refused(_("This launch has expired.")) from error
        is_forged = isinstance(error.__cause__, jwt.InvalidSignatureError)
        if is_forged or isinstance(error, LtiKeyException):
            raise Refused(wrongly_signed) from error
        raise _invalid(error) from error
    return cast("dict[str, Any]", message.get_launch_data())


def _claims_in(body: dict[str, Any], platform: Platform) -> Claims:
    if not body.get(f"{LTI}context"):
        raise Refused(_("Kavra opens only from inside a course."))
    try:
        claims = Claims.model_validate(body)
    except ValidationError as error:
        where = error.errors()[0]["loc"][0]
        raise _invalid(where) from error
    if claims.deployment_id not in platform.deployments.split():
        message = _(
            "The deployment ID “%(id)s” is not registered in Kavra. A site admin can add it to "
            "“%(lms)s”."
        )
        raise Refused(message % {"id": claims.deployment_id, "lms": platform})
    kind = "LtiDeepLinkingRequest" if claims.deep_linking else "LtiResourceLinkRequest"
    if body[f"{LTI}message_type"] != kind:
        raise Refused(_("Kavra does not take this kind of LTI message."))
    if (asked := claims.deep_linking) and not is_registered(platform, asked.deep_link_return_url):
        raise Refused(not_registered(asked.deep_link_return_url))
    return claims


def verify(signed_state: str, token: str) -> Launch:
    """Stores and returns the launch. Raises Refused, or Failure if the LMS's keys cannot be had."""
    state = state_in(signed_state)
    if not (platform := Platform.objects.filter(pk=state.platform).first()):
        raise Refused(_("This launch has expired."))
    body = _verified_body(platform, token)
    if body.get("nonce") != state.nonce or body.get("azp") not in (None, platform.client_id):
        raise Refused(_("This launch did not start at Kavra's login address."))
    claims = _claims_in(body, platform).model_dump(by_alias=True)
    try:
        with transaction.atomic():
            return Launch.objects.create(
                nonce=state.nonce, platform=platform, claims=claims, frame=state.frame
            )
    except IntegrityError:
        raise Refused(_("This launch has been used already.")) from None
