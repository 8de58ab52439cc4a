"""Views that save a draft and list its history."""

from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...accounts.models import User
from ...answering import quotas
from ...answering.fragments import fragment_view
from ...answering.outcome import HEADLINES
from ...answering.storage import ROW_BYTES
from ...core.exceptions import Refused
from ...courses.models import Question
from ...fields import as_stored
from ...policy.course_access import get_question
from ...policy.exams import withheld_questions
from ...policy.learner import LearnerPolicy
from ...submissions.models import Submission
from .. import drafts
from ..forms import DraftForm
from ..guests import learner_of
from ..models import Draft
from ..request_learner import posting_learner

LISTED_SUBMISSIONS = 20


@require_POST
@fragment_view
def draft(request: HttpRequest, course: str, question: str) -> HttpResponse:
    """Saves a draft. Replies 204 if there is no conflict, and otherwise with the draft state.

    Nothing is stored for a visitor who is not yet a guest, and the reply is 202.
    """
    learner = posting_learner(request)
    found = get_question(learner, course, question)
    form = DraftForm(request.POST, found.version.spec)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain")
    if not learner:
        return HttpResponse(status=202)
    if LearnerPolicy(learner, found.course).exam(found.lesson_id):
        raise Refused(_("This lesson is not open yet."))
    quotas.reserve(learner, len(as_stored(form.cleaned_data["typed"])) + ROW_BYTES)
    return save_draft(form, learner, found, timezone.now())


def save_draft(form: DraftForm, learner: User, question: Question, at: datetime) -> HttpResponse:
    sent = form.cleaned_data
    new = Draft(learner=learner, question=question, typed=sent["typed"], saved_at=at)
    new.writer, new.edit = sent["writer"], sent["edit"] or 0
    drafts.save(new, base=sent["base"], settles=sent["settles"].split())
    state = drafts.states(learner, [question])[question.pk]
    if state.current.stamp == new.stamp and not state.conflicts:
        return HttpResponse(status=204)
    return JsonResponse(state.as_data())


@never_cache
@require_safe
def history(request: HttpRequest, course: str, question: str) -> HttpResponse:
    learner = learner_of(request)
    found = get_question(learner, course, question)
    if found.pk in withheld_questions(learner):
        raise Http404
    own = Submission.objects.filter(learner=learner, question=found, version__type="code")
    latest = own.exclude(mode=Submission.Mode.RUN).order_by("-pk")[:LISTED_SUBMISSIONS]
    rows = [
        {"at": at, "program": program, "verdict": verdict, "headline": HEADLINES.get(verdict)}
        for at, program, verdict in latest.values_list("received_at", "answer", "result__verdict")
    ]
    context = {
        "rows": rows,
        "drafts": drafts.history_as_json(learner, found),
        "is_program": found.version.spec.needs_sandbox,
    }
    return render(request, "questions/history.html", context)
