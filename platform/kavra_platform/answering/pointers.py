"""The search for a wrong program's faulty line, which follows its verdict at low priority."""

from datetime import timedelta

from django.utils import timezone

from kavra_grader.pointer import Pointer

from ..grading import queue
from ..policy.learner import LearnerPolicy
from ..submissions.behaviour import digest_of_repair
from ..submissions.models import Result, Submission

KIND = "pointer"
# By then the learner has moved on, and a site that is this busy has better things to do.
DROPPED_AFTER = timedelta(seconds=3)


def request_pointer(submission: Submission) -> None:
    queue.enqueue_optional(KIND, submission.pk)


def is_overdue(result: Result) -> bool:
    return timezone.now() - result.graded_at > DROPPED_AFTER


def may_get_pointer(submission: Submission) -> bool:
    """Whether it is a wrong program that was graded only just now."""
    result = submission.result
    is_recent = timezone.now() - result.graded_at < DROPPED_AFTER + timedelta(seconds=2)
    return result.score not in (None, 1) and submission.version.spec.needs_sandbox and is_recent


def is_pointer_pending(submission: Submission, policy: LearnerPolicy) -> bool:
    shows = may_get_pointer(submission) and policy.shows_pointers(submission.question.lesson_id)
    return shows and queue.is_queued(KIND, submission.pk)


def store_pointer(submission: Submission, pointer: Pointer) -> None:
    """Adds the line for the learner, and the repair for staff. It touches no verdict or score."""
    same = Result.objects.filter(pk=submission.pk, version=submission.version_id)
    if not (result := same.select_for_update().first()):
        return
    policy = LearnerPolicy(submission.learner, submission.question.course)
    if policy.shows_pointers(submission.question.lesson_id):
        result.details = Result.details_of(pointer.added_to(result.as_grade_result()))
    if pointer.is_specific:
        result.repair = pointer.repair[: Result.MAX_REPAIR]
        result.behaviour = digest_of_repair(result.repair)
    result.save(update_fields=["details", "repair", "behaviour"])
