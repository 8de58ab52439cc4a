from datetime import datetime
from functools import partial
from typing import Annotated

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import Router, Status
from ninja.params.functions import Header

from ...accounts.models import User
from ...answering.fragments import QuestionEdited
from ...answering.outcome import wait_for_outcome, wait_for_pointer
from ...answering.submit import submit
from ...core.arrival import received_at
from ...policy import submission_access
from ...policy.course_access import get_question
from ...policy.learner import LearnerPolicy
from ...submissions import models
from ..access import policy_if_open
from ..errors import ApiError, with_errors
from ..idempotency import submit_once
from ..schemas.submissions import NewSubmission, Submission
from ..tokens import TokenRequest

router = Router(tags=["Submissions"])
KEY = Header(
    alias="Idempotency-Key",
    pattern="^[!-~]*$",
    max_length=255,
    description="Any ASCII without spaces that is new for you, such as a UUID.",
)


def _accept(
    learner: User, course: str, question: str, sent: NewSubmission, at: datetime
) -> models.Submission:
    asked = get_question(learner, course, question)
    # Check this first, since an error about the answer would reveal something of the question.
    policy = policy_if_open(learner, asked.course, asked.lesson_id, asked.pk)
    if sent.version not in (None, asked.current_id):
        raise QuestionEdited
    if sent.mode == "run" and not asked.version.spec.needs_sandbox:
        raise ApiError(422, _("Only a program can be run."), code="invalid_answer")
    return submit(policy, asked, sent.answer, get_language(), sent.mode, received_at=at)


def _shown(learner: User, submission: models.Submission, *, is_new: bool = False) -> Submission:
    outcome = wait_for_outcome(submission, LearnerPolicy(learner, submission.question.course))
    return Submission.of(submission, outcome, is_new=is_new)


@router.post(
    "/courses/{slug:course}/questions/{slug:question}/submissions",
    response=with_errors({200: Submission, 201: Submission}, 403, 404, 409, 429),
)
def submit_an_answer(
    request: TokenRequest,
    response: HttpResponse,
    course: str,
    question: str,
    sent: NewSubmission,
    key: Annotated[str, KEY] = "",
) -> Status[Submission]:
    """Submits or runs an answer, and waits up to a second for its result.

    The same request with the same `Idempotency-Key` gets 200 and the first one's submission, and
    uses no attempt. Another request with that key gets 409 `key_reused`.
    """
    accept = partial(_accept, request.auth, course, question, sent, received_at(request))
    if key:
        # Listed explicitly, so that adding a field later does not change the stored hashes.
        identity = [course, question, sent.answer, sent.mode, sent.version]
        submission, is_replay = submit_once(request.auth, key, identity, accept)
        if is_replay:
            submission_access.get_submission(request.auth, submission.pk)
    else:
        submission, is_replay = accept(), False
    response.headers["Location"] = reverse("api:get_submission", args=[submission.pk])
    return Status(200 if is_replay else 201, _shown(request.auth, submission, is_new=not is_replay))


@router.get("/submissions/{int:submission}", response=with_errors({200: Submission}, 404))
def get_submission(request: TokenRequest, submission: int) -> Submission:
    """One of your own. Waits up to a second for its result, or else for its faulty line.

    Ask again while `result` is null, or while its `line_pending` is true.
    """
    found = submission_access.get_submission(request.auth, submission)
    if hasattr(found, "result"):
        wait_for_pointer(found, LearnerPolicy(request.auth, found.question.course))
    return _shown(request.auth, found)
