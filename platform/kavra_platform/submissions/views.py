from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from kavra_grader.grading import TOO_LONG
from kavra_grader.library import as_script
from kavra_grader.result import GradeResult

from ..accounts.access import with_forms
from ..classes.standing import Standing
from ..courses.access import get_question
from ..edge import errors
from ..edge.arrival import received_at
from ..study.asking import question_and_standing
from ..study.guests import learner_of
from .access import get_submission
from .fragments import Edited, SignedOut, answering, fragment
from .library import as_it_ran
from .outcome import Outcome, awaited
from .submit import submit


@with_forms
@answering
def answer(request: HttpRequest, course: str, question: str) -> Outcome | HttpResponse:
    """Opened as a page, it leads to the question, in whichever lesson that now is."""
    if request.method != "POST":
        found = get_question(learner_of(request), course, question)
        return redirect(f"{found.lesson.get_absolute_url()}#{found.slug}")
    asked, standing = question_and_standing(request, course, question)
    if request.POST.get("version") != str(asked.current_id):
        raise Edited
    language = get_language()
    raw = asked.version.spec.read_form(dict(request.POST.lists()), language)
    mode, resent = request.POST.get("mode", ""), "resent" in request.POST
    at, agreed = received_at(request), "replace" in request.POST
    submission = submit(standing, asked, raw, language, mode, at, resent, may_replace=agreed)
    return awaited(submission, standing)


@never_cache
@require_safe
@answering
def outcome(request: HttpRequest, number: int) -> Outcome:
    if not (learner := learner_of(request)):
        raise SignedOut
    submission = get_submission(learner, number)
    return awaited(submission, Standing(learner, submission.question.course))


@never_cache
@require_safe
def program_file(request: HttpRequest, number: int) -> HttpResponse:
    """An accepted program with all that it ran with, as one file."""
    submission = get_submission(learner_of(request), number)
    if not submission.library or not hasattr(submission, "result") or submission.result.score != 1:
        raise Http404
    script = as_script(as_it_ran(submission.version.spec, submission), submission.answer)
    name = f"{submission.question.slug.replace('-', '_')}.py"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(script, "text/x-python; charset=utf-8", headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a huge answer before the view sees it, and the learner must still hear why."""
    view = request.resolver_match and request.resolver_match.func
    if view is answer and isinstance(exception, RequestDataTooBig):
        return fragment(Outcome(GradeResult.invalid(TOO_LONG)))
    return errors.bad_request(request, exception)
