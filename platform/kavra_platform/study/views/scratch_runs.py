from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...answering.fragments import SignedOut, fragment_view
from ...answering.outcome import Outcome
from ...policy.course_access import get_lesson
from ...policy.learner import LearnerPolicy
from ..guests import create_guest, learner_of
from ..models import ScratchRun
from ..request_learner import current_question_and_policy, posting_learner
from ..scratch_runs import run_example, run_playground, wait_for_scratch_run

FIELD_PREFIX = "input:"


@require_POST
@fragment_view
def example(request: HttpRequest, course: str, lesson: str) -> Outcome:
    learner = posting_learner(request)
    found = get_lesson(learner, course, lesson)
    policy = LearnerPolicy(learner or create_guest(request), found.course)
    return wait_for_scratch_run(run_example(policy, found, request.POST.get("program", "")))


@require_POST
@fragment_view
def playground(request: HttpRequest, course: str, question: str) -> Outcome:
    found, policy = current_question_and_policy(request, course, question)
    typed = {
        name.removeprefix(FIELD_PREFIX): str(value)
        for name, value in request.POST.items()
        if name.startswith(FIELD_PREFIX)
    }
    return wait_for_scratch_run(run_playground(policy, found, typed))


@never_cache
@require_safe
@fragment_view
def scratch_run(request: HttpRequest, number: int) -> Outcome:
    if not (learner := learner_of(request)):
        raise SignedOut
    return wait_for_scratch_run(get_object_or_404(ScratchRun, learner=learner, pk=number))
