"""The API's error responses, and which exception gives which."""

import logging
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja.errors import HttpError, ValidationError

from kavra_grader.question import InvalidAnswer

from ..answering.fragments import QuestionEdited
from ..answering.library import LibraryIncomplete
from ..core.exceptions import Refused
from ..core.outages import RETRY_AFTER, find_outage
from ..grading.queue import TooManyWaiting
from .schemas.common import Detail, Error, ErrorReply, localized

logger = logging.getLogger(__name__)

# The default code and message for each status.
DEFAULT_ERRORS = {
    400: ("bad_request", gettext_noop("The request cannot be read. Check its host and its body.")),
    401: ("unauthorized", gettext_noop("Send a valid personal token as Authorization: Bearer.")),
    403: ("forbidden", gettext_noop("Your account may not do this.")),
    404: ("not_found", gettext_noop("There is nothing here that you may see.")),
    405: ("method_not_allowed", gettext_noop("This address takes other methods. See Allow.")),
    409: ("conflict", gettext_noop("This cannot be done now, and nothing was changed.")),
    413: ("too_large", gettext_noop("The limits: JSON 2.5 MB, a roster 10 MB, an upload 100 MB.")),
    422: ("invalid", gettext_noop("Some of the request is not valid. See the details.")),
    429: ("too_many", gettext_noop("Too much of yours is waiting. Try again in a moment.")),
    500: ("server_error", gettext_noop("Something went wrong on our side")),
    503: ("unavailable", gettext_noop("The database is out of reach. Try again in a moment.")),
}
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "5"},
    503: RETRY_AFTER,
}


class ApiError(Exception):
    def __init__(
        self, status: int, message: str = "", *, code: str = "", details: Sequence[Detail] = ()
    ) -> None:
        general_code, general_message = DEFAULT_ERRORS.get(
            status, DEFAULT_ERRORS[400 if status < 500 else 500]
        )
        self.status = status
        self.error = Error(
            code=code or general_code, message=message or _(general_message), details=list(details)
        )

    def response(self) -> HttpResponse:
        body = ErrorReply(error=self.error).model_dump()
        return JsonResponse(body, status=self.status, headers=HEADERS.get(self.status))


def with_errors(good: dict[int, Any], *own_errors: int) -> dict[int, Any]:
    """Lists an operation's responses, adding the errors that every operation can give."""
    return good | dict.fromkeys(sorted({400, 401, 413, 422, 500, 503, *own_errors}), ErrorReply)


def _detail(problem: dict[str, Any]) -> Detail:
    source, *path = problem["loc"]
    # After `body` comes the name of the view's own argument.
    names = path[1:] if source == "body" else path
    return Detail(field=".".join(map(str, names)) or source, row=None, message=problem["msg"])


def _as_api_error(error: Exception) -> ApiError | None:
    match error:
        case ApiError():
            return error
        case HttpError():
            return ApiError(error.status_code)
        case PermissionDenied():
            return ApiError(403)
        case Http404():
            return ApiError(404)
        case Refused():
            return ApiError(409, str(error))
        case QuestionEdited():
            message = _("This question has been edited. Fetch it again; no attempt was used.")
            return ApiError(409, message, code="edited")
        case LibraryIncomplete():
            slugs = ", ".join(source.slug for source in error.missing)
            message = _("This exercise needs your functions. Solve these first: %(questions)s")
            return ApiError(409, message % {"questions": slugs}, code="needs_earlier")
        case ValidationError():
            return ApiError(422, details=[_detail(problem) for problem in error.errors[:20]])
        case InvalidAnswer():
            return ApiError(422, localized(error.message), code="invalid_answer")
        case TooManyWaiting():
            return ApiError(429)
        case IntegrityError():
            # Two requests created the same row at once, and this one was rolled back.
            logger.warning("A request lost to another: %s", error)
            return ApiError(409)
    if outage := find_outage(error):
        logger.error("A request met an outage: %s", error)
        return ApiError(503, outage.message)
    return None


def handle_exception(request: HttpRequest, error: Any) -> HttpResponse:
    """Turns a known exception into a response.

    Django logs any other, and the middleware formats it.
    """
    if not (api_error := _as_api_error(error)):
        raise error
    return api_error.response()
