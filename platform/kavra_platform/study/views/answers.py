"""Views that submit an answer, poll for it, give up, change the variant, and download it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.program import ProgramSpec
from kavra_grader.script.assembly import as_script

from ...accounts.decorators import require_get_or_post
from ...answering.fragments import SignedOut, fragment_view
from ...answering.library import with_recorded_library
from ...answering.outcome import Outcome, wait_for_outcome, wait_for_pointer
from ...answering.submit import submit
from ...answering.variants import spec_of, try_another
from ...core.arrival import received_at
from ...policy.course_access import get_question
from ...policy.learner import LearnerPolicy
from ...policy.submission_access import get_submission
from .. import drafts
from ..give_up import give_up as give_question_up
from ..guests import learner_of
from ..request_learner import current_question_and_policy, posted_variant, question_and_policy


@require_get_or_post
@fragment_view
def answer(request: HttpRequest, course: str, question: str) -> Outcome | HttpResponse:
    """Submits an answer on POST. On GET, redirects to the question in its current lesson."""
    if request.method != "POST":
        found = get_question(learner_of(request), course, question)
        return redirect(f"{found.lesson.get_absolute_url()}#{found.slug}")
    found, policy = current_question_and_policy(request, course, question)
    language, variant = get_language(), posted_variant(request, policy.learner, found)
    raw = spec_of(found, variant).read_form(dict(request.POST.lists()), language)
    mode, resent = request.POST.get("mode", ""), "resent" in request.POST
    at, agreed = received_at(request), "replace" in request.POST
    submission = submit(policy, found, raw, language, mode, at, resent, agreed, variant)
    return wait_for_outcome(submission, policy)


@never_cache
@require_safe
@fragment_view
def outcome(request: HttpRequest, number: int) -> Outcome:
    if not (learner := learner_of(request)):
        raise SignedOut
    submission = get_submission(learner, number)
    return wait_for_outcome(submission, LearnerPolicy(learner, submission.question.course))


@never_cache
@require_safe
@fragment_view
def pointer(request: HttpRequest, number: int) -> HttpResponse:
    """Waits briefly for the search for the faulty line, and returns that part of the outcome."""
    submission = get_submission(learner := learner_of(request), number)
    if not hasattr(submission, "result"):
        raise Http404
    outcome = wait_for_pointer(submission, LearnerPolicy(learner, submission.question.course))
    return render(request, "answering/pointer.html", {"outcome": outcome})


@require_POST
@fragment_view
def give_up(request: HttpRequest, course: str, question: str) -> HttpResponse:
    found, policy = question_and_policy(request, course, question)
    give_question_up(policy, found)
    return HttpResponse(status=204)


@require_POST
@fragment_view
def another(request: HttpRequest, course: str, question: str) -> HttpResponse:
    found, policy = question_and_policy(request, course, question)
    try_another(policy, found)
    if policy.learner and not found.version.spec.needs_sandbox:
        drafts.put_away(policy.learner, [found.pk])
    return HttpResponse(status=204)


@never_cache
@require_safe
def program_file(request: HttpRequest, number: int) -> HttpResponse:
    """Downloads an accepted program together with its library functions, as one file."""
    submission = get_submission(learner_of(request), number)
    if not submission.library or not hasattr(submission, "result") or submission.result.score != 1:
        raise Http404
    spec = with_recorded_library(submission.spec, submission.library)
    if not isinstance(spec, ProgramSpec):
        raise Http404
    script = as_script(spec, submission.answer)
    name = f"{submission.question.slug.replace('-', '_')}.py"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(script, "text/x-python; charset=utf-8", headers=headers)
