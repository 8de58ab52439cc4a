"""What a lesson page has the site remember. A visitor's is not stored: the reply is then 202."""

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
from ..asking import sender_of
from ..forms import DraftForm
from ..guests import learner_of
from ..models import Draft

LISTED_SUBMISSIONS = 20


@require_POST
@fragment_view
def draft(request: HttpRequest, course: str, question: str) -> HttpResponse:
    """Replies 204 if the page's version is now the only one, and else with all that stand."""
    learner = sender_of(request)
    asked = get_question(learner, course, question)
    form = DraftForm(request.POST, is_program=asked.version.spec.needs_sandbox)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain")
    if not learner:
        return HttpResponse(status=202)
    sent = form.cleaned_data
    new = Draft(learner=learner, question=asked, typed=sent["typed"])
    new.writer, new.edit = sent["writer"], sent["edit"] or 0
    quotas.reserve(learner, len(as_stored(new.typed)) + ROW_BYTES)
    drafts.save(new, base=sent["base"], settles=sent["settles"].split())
    state = drafts.states(learner, [asked])[asked.pk]
    if state.current.stamp == new.stamp and not state.rivals:
        return HttpResponse(status=204)
    return JsonResponse(state.as_data())


@never_cache
@require_safe
def history(request: HttpRequest, course: str, question: str) -> HttpResponse:
    learner = learner_of(request)
    asked = get_question(learner, course, question)
    own = Submission.objects.filter(learner=learner, question=asked, version__type="code")
    latest = own.exclude(mode=Submission.Mode.RUN).order_by("-pk")[:LISTED_SUBMISSIONS]
    rows = [
        {"at": at, "program": program, "verdict": verdict, "headline": HEADLINES.get(verdict)}
        for at, program, verdict in latest.values_list("received_at", "answer", "result__verdict")
    ]
    context = {
        "rows": rows,
        "drafts": drafts.history_as_json(learner, asked),
        "is_program": asked.version.spec.needs_sandbox,
    }
    return render(request, "questions/history.html", context)
