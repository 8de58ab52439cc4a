"""The HTML that the lesson page puts under a question, in reply to an answer."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from kavra_grader.question import InvalidAnswer
from kavra_grader.result import Result

from ..grading.queue import MOST_WAITING, TooManyWaiting
from .outcome import Outcome

logger = logging.getLogger(__name__)


class Edited(Exception):
    """The form was made from a version of the question that is no longer the current one."""


def fragment(outcome: Outcome) -> HttpResponse:
    html = render_to_string("submissions/outcome.html", {"outcome": outcome})
    return HttpResponse(html, status=200 if outcome.result else 202)


def _refusal(status: int, message: str) -> HttpResponse:
    html = render_to_string("submissions/refusal.html", {"message": message})
    return HttpResponse(html, status=status, headers={"Retry-After": 5} if status == 429 else {})


def answering(view: Callable[..., Outcome]) -> Callable[..., HttpResponse]:
    """For a view that takes the signed-in user after the request, and gives an Outcome."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            if not request.user.is_authenticated:
                return _refusal(401, _("Sign in to answer. What you typed stays on this page."))
            return fragment(view(request, request.user, **arguments))
        except InvalidAnswer as error:
            return fragment(Outcome(Result.invalid(error.message)))
        except Edited:
            message = _("This question has just been edited. Reload the page; no attempt was used.")
            return _refusal(409, message)
        except TooManyWaiting:
            message = _(
                "You already have %(count)s programs waiting. "
                "Send this one when one of them is done."
            )
            return _refusal(429, message % {"count": MOST_WAITING})
        except (OperationalError, InterfaceError) as error:
            logger.error("The database is out of reach: %s", error)
            return _refusal(503, _("The site cannot save right now. Try again in a moment."))

    return guarded
