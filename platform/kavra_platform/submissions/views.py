"""Both views answer with a fragment, which the lesson page puts under the question."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.grading import TOO_LONG
from kavra_grader.question import InvalidAnswer
from kavra_grader.result import Result

from ..accounts.models import User
from ..courses.access import get_question
from .access import get_submission
from .models import Submission
from .outcome import Outcome, outcome_of
from .submit import MOST_WAITING, TooManyWaiting, submit
from .waiting import wait_for_result

logger = logging.getLogger(__name__)


def _refusal(status: int, message: str) -> HttpResponse:
    html = render_to_string("submissions/refusal.html", {"message": message})
    return HttpResponse(html, status=status)


def _fragment(outcome: Outcome) -> HttpResponse:
    html = render_to_string("submissions/outcome.html", {"outcome": outcome})
    return HttpResponse(html, status=200 if outcome.result else 202)


def _when_graded(submission: Submission, *, known_result: bool) -> HttpResponse:
    if not known_result:
        wait_for_result(submission)
    return _fragment(outcome_of(submission))


def _for_learners(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            if not request.user.is_authenticated:
                return _refusal(401, _("Sign in to answer. What you typed stays on this page."))
            return view(request, request.user, **arguments)
        except (OperationalError, InterfaceError) as error:
            logger.error("The database is out of reach: %s", error)
            return _refusal(503, _("The site cannot save right now. Try again in a moment."))

    return guarded


@require_POST
@_for_learners
def answer(request: HttpRequest, learner: User, course: str, question: str) -> HttpResponse:
    asked, language = get_question(course, question), get_language()
    if request.POST.get("version") != str(asked.current_id):
        message = _("This question has just been edited. Reload the page; no attempt was used.")
        return _refusal(409, message)
    raw = asked.version.spec.read_form(dict(request.POST.lists()), language)
    try:
        submission = submit(learner, asked, raw, language, run=request.POST.get("mode") == "run")
    except InvalidAnswer as error:
        return _fragment(Outcome(Result.invalid(error.message)))
    except TooManyWaiting:
        message = _(
            "You already have %(count)s programs waiting. Send this one when one of them is done."
        )
        response = _refusal(429, message % {"count": MOST_WAITING})
        response["Retry-After"] = "5"
        return response
    return _when_graded(submission, known_result=not asked.version.spec.needs_sandbox)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a huge answer before the view sees it, and the learner must still hear why."""
    view = request.resolver_match and request.resolver_match.func
    if view is answer and isinstance(exception, RequestDataTooBig):
        return _fragment(Outcome(Result.invalid(TOO_LONG)))
    return defaults.bad_request(request, exception)


@never_cache
@require_safe
@_for_learners
def outcome(request: HttpRequest, learner: User, number: int) -> HttpResponse:
    submission = get_submission(learner, number)
    return _when_graded(submission, known_result=hasattr(submission, "result"))
