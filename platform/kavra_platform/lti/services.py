"""Connects the LTI library to a registered LMS, and sorts the ways in which a call can fail."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import requests
from django.core.cache import cache
from django.utils.translation import gettext as _
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from ..accounts.tokens import digest
from ..core.exceptions import Refused
from ..core.text import one_line
from . import keys
from .http import session_for
from .models import LinkedCourse, Platform

AGS = "https://purl.imsglobal.org/spec/lti-ags/scope/"
GRADE_SCOPES = [f"{AGS}{name}" for name in ("score", "result.readonly", "lineitem")]
READ_LINE_ITEMS = f"{AGS}lineitem.readonly"
READ_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
MAX_RETRY_AFTER_SECONDS = 3600


class Failure(Exception):
    """A call that failed. Its text is for a teacher."""

    def __init__(
        self, text: str, *, is_final: bool = False, in_doubt: bool = False, pause: int = 0
    ) -> None:
        super().__init__(one_line(text)[:300])
        self.is_final, self.in_doubt = is_final, in_doubt
        self.pause = pause
        """The seconds for which the LMS wants no requests."""


def registration_of(platform: Platform) -> Registration:
    key = keys.current()
    registration = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    registration.set_tool_private_key(key.private_pem).set_tool_public_key(key.public_pem)
    return registration.set_auth_token_url(platform.token_url).set_auth_audience(platform.audience)


def _failure_of(response: requests.Response) -> Failure:
    status, said = response.status_code, response.text[:2000]
    is_page = "html" in response.headers.get("Content-Type", "")
    text = _("The LMS answered %(status)s.") % {"status": f"{status} {response.reason or ''}"}
    text += "" if is_page else f" {said}"
    if status == 429 or (status == 403 and "rate limit" in said.lower()):
        asked = response.headers.get("Retry-After", "")
        seconds = int(asked) if asked.isdecimal() and len(asked) < 9 else 2
        return Failure(text, pause=min(max(seconds, 1), MAX_RETRY_AFTER_SECONDS))
    # For a timestamp that is not new enough, Moodle answers 409 and Canvas 400.
    may_pass = status in (401, 403, 408, 409) or (status == 400 and "timestamp" in said)
    is_final = 400 <= status < 500 and not may_pass
    return Failure(text, is_final=is_final, in_doubt=status >= 500)


@contextmanager
def calling() -> Iterator[None]:
    """Turns whatever a call to an LMS raises into a Failure."""
    try:
        yield
    except LtiServiceException as error:
        raise _failure_of(error.response) from error
    except Refused as refusal:
        raise Failure(str(refusal)) from refusal
    except (requests.ConnectionError, requests.Timeout) as error:
        text = _("The LMS could not be reached, or did not answer in time.")
        raise Failure(f"{text} ({type(error).__name__})", in_doubt=True) from error
    # The library takes the shape of an answer on trust.
    except (OSError, LtiException, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Failure(_("The LMS's answer could not be read."), in_doubt=True) from error


class Connector(ServiceConnector):
    """Use it in a `with` block, which closes its connections."""

    def __init__(self, platform: Platform) -> None:
        self._session = session_for(platform)
        super().__init__(registration_of(platform), self._session)
        self._session.hooks["response"].append(self._forget_refused_token)
        # The library's own key is the same for two clients of one issuer.
        self._cache_key = digest(f"LTI token {platform.token_url} {platform.client_id}")

    def __enter__(self) -> "Connector":
        return self

    def __exit__(self, *_error: object) -> None:
        self._session.close()

    def _forget_refused_token(self, response: requests.Response, **_options: object) -> None:
        if response.status_code == 401:
            cache.delete(self._cache_key)

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        scopes, token = cache.get(self._cache_key, ("", None))
        return str(token) if scopes == scope_key else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        cache.set(self._cache_key, (scope_key, access_token), float(expires_in) - 60)

    def get_access_token(self, scopes: Sequence[str]) -> str:
        try:
            with calling():
                return super().get_access_token(scopes)
        except Failure as failure:
            # Never final: it says nothing about a grade, and an admin can mend it.
            text = _("Kavra got no access token. %(why)s") % {"why": failure}
            raise Failure(text, pause=failure.pause) from failure


def grade_service(connector: Connector, course: LinkedCourse) -> AssignmentsGradesService:
    endpoint: Any = {"scope": course.scopes.split(), "lineitems": course.line_items_url}
    return AssignmentsGradesService(connector, endpoint)
