"""Views that save a draft and list its history."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...answering import quotas
from ...answering.fragments import fragment_view
from ...answering.outcome import HEADLINES
from ...answering.storage import ROW_BYTES
from ...fields import as_stored
from ...policy.course_access import get_question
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
    form = DraftForm(request.POST, is_program=found.version.spec.needs_sandbox)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain")
    if not learner:
        return HttpResponse(status=202)
    sent = form.cleaned_data
    new = Draft(learner=learner, question=found, typed=sent["typed"])
    new.writer, new.edit = sent["writer"], sent["edit"] or 0
    quotas.reserve(learner, len(as_stored(new.typed)) + ROW_BYTES)
    drafts.save(new, base=sent["base"], settles=sent["settles"].split())
    state = drafts.states(learner, [found])[found.pk]
    if state.current.stamp == new.stamp and not state.conflicts:
        return HttpResponse(status=204)
    return JsonResponse(state.as_data())


@never_cache
@require_safe
def history(request: HttpRequest, course: str, question: str) -> HttpResponse:
    learner = learner_of(request)
    found = get_question(learner, course, question)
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
