"""The requests that the exam's page sends about one question."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...accounts.decorators import sign_in_required
from ...accounts.models import User
from ...answering.fragments import QuestionEdited, SignedOut, fragment_view
from ...answering.outcome import Outcome
from ...answering.variants import variant_of
from ...answering.waiting import wait_for_result
from ...core.arrival import received_at
from ...core.exceptions import Refused
from ...courses.downloads import file_response
from ...courses.models import Question
from ...study import drafts
from ...study.forms import DraftForm
from ...study.request_learner import posting_learner
from ...study.views.drafts import save_draft
from ...submissions.models import Submission
from .. import answers
from ..examinee import Examinee

CONTROL_FIELDS = {
    "account",
    "csrfmiddlewaretoken",
    "mode",
    "replace",
    "resent",
    "variant",
    "version",
}


def posting_examinee(request: HttpRequest, exam: int) -> Examinee:
    if not (learner := posting_learner(request)):
        raise SignedOut
    return Examinee.load(learner, exam)


def _running_question(user: User, exam: int, slug: str) -> Question:
    if not (examinee := Examinee.load(user, exam)).rules.is_running:
        raise Http404
    return examinee.question(slug)


def _wait_for_outcome(examinee: Examinee, submission: Submission) -> Outcome:
    if submission.spec.needs_sandbox:
        wait_for_result(submission)
    outcome = answers.outcome_in_exam(examinee, submission)
    if submission.mode == Submission.Mode.RUN:
        return outcome
    return replace(outcome, work=examinee.policy.class_work(submission.question_id))


@require_POST
@fragment_view
def answer(request: HttpRequest, exam: int, question: str) -> Outcome | HttpResponse:
    """Saves the form. Where the exam allows it, this also runs or grades the answer."""
    examinee, at, language = posting_examinee(request, exam), received_at(request), get_language()
    found, user = examinee.question(question), examinee.user
    answers.refuse_if_over(examinee, found, at)
    new = Submission(learner=user, question=found, version=found.version, received_at=at)
    new.variant, new.language, spec = variant_of(user, found), language, found.version.spec
    new.mode = "run" if request.POST.get("mode") == "run" and spec.needs_sandbox else "submit"
    typed = {name: values for name, values in request.POST.lists() if name not in CONTROL_FIELDS}
    if not DraftForm.of(typed, spec).is_valid():
        raise Refused(_("This answer is too long to be saved."))
    answers.save_form(examinee, found, new.spec, typed, at)
    if request.POST.get("version") != str(found.current_id):
        raise QuestionEdited
    flags = {"resent": "resent" in request.POST, "may_replace": "replace" in request.POST}
    if stored := answers.send(examinee, new, new.spec.read_form(typed, language), **flags):
        return _wait_for_outcome(examinee, stored)
    return render(request, "exams/saved.html")


@require_POST
@fragment_view
def draft(request: HttpRequest, exam: int, question: str) -> HttpResponse:
    """No quota applies, since the draft is the answer."""
    examinee, at = posting_examinee(request, exam), received_at(request)
    found = examinee.question(question)
    answers.refuse_if_over(examinee, found, at)
    form = DraftForm(request.POST, found.version.spec)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain")
    with answers.saving(examinee, found, at):
        return save_draft(form, examinee.user, found, at)


@never_cache
@require_safe
@fragment_view
def outcome(request: HttpRequest, exam: int, number: int) -> Outcome:
    if not request.user.is_authenticated:
        raise SignedOut
    if not (examinee := Examinee.load(request.user, exam)).rules.is_running:
        raise Http404
    shown = answers.shown_submissions(examinee).select_related("version", "result")
    return _wait_for_outcome(examinee, get_object_or_404(shown, pk=number))


@never_cache
@require_safe
@sign_in_required
def history(request: HttpRequest, user: User, exam: int, question: str) -> HttpResponse:
    history = drafts.history_as_json(user, _running_question(user, exam, question))
    return render(request, "questions/history.html", {"drafts": history})


@require_safe
@sign_in_required
def file(request: HttpRequest, user: User, exam: int, question: str, name: str) -> HttpResponseBase:
    return file_response(request, _running_question(user, exam, question).version.spec, name)
