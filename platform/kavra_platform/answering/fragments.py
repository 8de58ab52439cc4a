"""Renders the HTML fragment that the lesson page puts under a question after an answer."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from kavra_grader.question import InvalidAnswer
from kavra_grader.result import GradeResult

from ..core.exceptions import Refused
from ..core.outages import RETRY_AFTER, find_outage
from ..grading.queue import TooManyGuests, TooManyWaiting
from .library import LibraryIncomplete
from .outcome import Outcome
from .submit import WouldReplace

logger = logging.getLogger(__name__)


class QuestionEdited(Exception):
    """The form was made from an older version of the question."""


class SignedOut(Exception):
    """The request needs a sign-in, or its page belongs to another account."""


def fragment(outcome: Outcome) -> HttpResponse:
    html = render_to_string("answering/outcome.html", {"outcome": outcome})
    return HttpResponse(html, status=200 if outcome.result else 202)


def _refusal(status: int, message: str, **rest: Any) -> HttpResponse:
    html = render_to_string("answering/refusal.html", {"message": message, **rest})
    return HttpResponse(html, status=status, headers=RETRY_AFTER if status in (429, 503) else {})


def fragment_view(view: Callable[..., Outcome | HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a view that a question's script calls, so that each error becomes a fragment."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            reply = view(request, **arguments)
            return fragment(reply) if isinstance(reply, Outcome) else reply
        except InvalidAnswer as error:
            return fragment(Outcome(GradeResult.invalid(error.message, error.code, error.line)))
        except SignedOut:
            return _refusal(401, _("Sign in to answer. What you typed is kept."), sign_in=True)
        except QuestionEdited:
            message = _("This question has just been edited. Reload the page; no attempt was used.")
            return _refusal(409, message)
        except WouldReplace as question:
            return _refusal(409, str(question), at_risk=question.at_risk)
        except Refused as refusal:
            return _refusal(409, str(refusal))
        except LibraryIncomplete as error:
            message = _("This exercise runs with functions that you have not written yet.")
            return _refusal(409, message, missing=error.missing)
        except TooManyWaiting as error:
            message = _(
                "You already have %(count)s programs waiting. "
                "Send this one when one of them is done."
            )
            return _refusal(429, message % {"count": error.args[0]})
        except TooManyGuests:
            message = _("Too many guests are here right now. Try again in a moment, or sign in.")
            return _refusal(429, message, sign_in=True)
        except IntegrityError as error:
            # As when the guest who sent it has just signed in, and so is gone.
            logger.warning("A request lost a race: %s", error)
            message = _("This page has expired. Reload it; what you typed will still be here.")
            return _refusal(409, message)
        except Exception as error:
            if not (outage := find_outage(error)):
                raise
            logger.error("A request met an outage: %s", error)
            return _refusal(503, f"{outage.message} {_('What you typed is kept.')}")

    return guarded
