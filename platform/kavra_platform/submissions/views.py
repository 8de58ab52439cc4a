from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.grading import TOO_LONG
from kavra_grader.result import Result

from ..accounts.models import User
from ..courses.access import get_question
from .access import get_submission
from .fragments import Edited, answering, fragment
from .outcome import Outcome, outcome_of
from .submit import submit
from .waiting import wait_for_result


@require_POST
@answering
def answer(request: HttpRequest, learner: User, course: str, question: str) -> Outcome:
    asked, language = get_question(learner, course, question), get_language()
    if request.POST.get("version") != str(asked.current_id):
        raise Edited
    raw = asked.version.spec.read_form(dict(request.POST.lists()), language)
    submission = submit(learner, asked, raw, language, run=request.POST.get("mode") == "run")
    if asked.version.spec.needs_sandbox:
        wait_for_result(submission)
    return outcome_of(submission)


@never_cache
@require_safe
@answering
def outcome(request: HttpRequest, learner: User, number: int) -> Outcome:
    submission = get_submission(learner, number)
    if not hasattr(submission, "result"):
        wait_for_result(submission)
    return outcome_of(submission)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a huge answer before the view sees it, and the learner must still hear why."""
    view = request.resolver_match and request.resolver_match.func
    if view is answer and isinstance(exception, RequestDataTooBig):
        return fragment(Outcome(Result.invalid(TOO_LONG)))
    return defaults.bad_request(request, exception)
