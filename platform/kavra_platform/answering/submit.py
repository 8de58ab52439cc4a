"""Accepts an answer: stores it, then grades it at once or queues it for a sandbox."""

import logging
from datetime import datetime, timedelta
from operator import attrgetter

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from kavra_grader.grading import grade_without_sandbox, parse_answer
from kavra_grader.program import functions_provided_by
from kavra_grader.result import Verdict

from ..core import counters
from ..core.exceptions import Refused
from ..courses.models import Question
from ..grading import queue
from ..policy.learner import LearnerPolicy
from ..scoring.work import AssignedQuestion
from ..submissions.models import Result, Submission
from .library import library_for
from .quotas import reserve_for_answer
from .variants import spec_of, variant_of

logger = logging.getLogger(__name__)

DOUBLE_CLICK = timedelta(seconds=3)
LOST_REPLY = timedelta(minutes=10)
COMPARED_FIELDS = attrgetter(
    "version_id", "variant", "mode", "answer", "language", "library", "as_guest", "sitting"
)
# Plain SQL, since every answer runs these.
LOCK = "SELECT id FROM accounts_user WHERE id = %s FOR NO KEY UPDATE"
GIVEN_UP = "SELECT 1 FROM submissions_giveup WHERE learner_id = %s AND question_id = %s"
LAST = """
    SELECT * FROM submissions_submission WHERE learner_id = %s AND question_id = %s
    ORDER BY id DESC LIMIT 1
"""


def _duplicate_of(new: Submission, within: timedelta) -> Submission | None:
    """Returns the last submission if this one repeats it, by a double click or while it waits."""
    found = list(Submission.objects.raw(LAST, [new.learner_id, new.question_id]))
    if not found or COMPARED_FIELDS(found[0]) != COMPARED_FIELDS(new):
        return None
    last: Submission = found[0]
    result: Result | None = getattr(last, "result", None)
    recent = new.received_at - last.received_at < within
    return last if not result or (recent and result.verdict != Verdict.FAILED) else None


def _has_given_up(submission: Submission) -> bool:
    if submission.mode != Submission.Mode.SUBMIT:
        return False
    with connection.cursor() as cursor:
        cursor.execute(GIVEN_UP, [submission.learner_id, submission.question_id])
        return cursor.fetchone() is not None


class WouldReplace(Refused):
    """The answer could replace an attempt that has points, so the learner must confirm it."""

    def __init__(self, at_risk: list[AssignedQuestion]) -> None:
        if any(each.item.rubric_share for each in at_risk):
            super().__init__(
                _("This answer would be marked in place of your last, and can earn less.")
            )
        else:
            super().__init__(_("Your last attempt counts, so this answer can lower your grade."))
        self.at_risk = at_risk


def _attempt_in(policy: LearnerPolicy, submission: Submission, *, may_replace: bool) -> list[int]:
    """Returns the ids of the classes in which the answer is an attempt. Raises Refused."""
    question, at = submission.question, submission.received_at
    # Otherwise a review would be a way to try answers for free.
    if submission.mode == Submission.Mode.REVIEW and policy.limits(question.lesson_id):
        raise Refused(_("This question can be reviewed once its assignment has closed."))
    if submission.mode != Submission.Mode.SUBMIT or not (work := policy.class_work(question.pk)):
        return []
    # Later exercises cannot run without this one, so past the limit it is taken as practice.
    is_needed_later = functions_provided_by(question.version.spec) and not submission.sitting
    if work.attempts_left(at) == 0 and not is_needed_later:
        raise Refused(_("You have used all your attempts at this question."))
    if not may_replace and (at_risk := work.at_risk(at)):
        raise WouldReplace(at_risk)
    return sorted({each.rules.class_id for each in work.as_attempt(at)})


def submit(
    policy: LearnerPolicy,
    question: Question,
    raw: object,
    language: str,
    mode: str = "submit",
    received_at: datetime | None = None,
    resent: bool = False,
    may_replace: bool = True,
    variant: str | None = None,
) -> Submission:
    """Stores an answer, and grades it or queues it. `variant` is the learner's own by default.

    `resent` means that the sender got no reply last time, so the same answer must not use a second
    attempt. Raises InvalidAnswer, Refused, LibraryIncomplete, TooManyWaiting or TooManyGuests.
    """
    now, learner = received_at or timezone.now(), policy.learner
    assert learner
    # Checked first, since the message for an invalid answer reveals part of the question.
    if policy.is_question_shut(question, now):
        raise Refused(_("This lesson is not open yet."))
    variant = variant_of(learner, question) if variant is None else variant
    spec = spec_of(question, variant)
    if mode not in Submission.Mode.values or (mode == "run" and not spec.needs_sandbox):
        mode = Submission.Mode.SUBMIT
    submission = Submission(
        learner=learner,
        question=question,
        version=question.version,
        variant=variant,
        mode=mode,
        answer=parse_answer(spec, raw, language),
        language=language,
        received_at=now,
        as_guest=learner.is_guest,
        key_shown=policy.shows_every_key(question.lesson_id),
        library=library_for(policy, spec, is_run=mode == Submission.Mode.RUN),
    )
    reserve_for_answer(submission)
    return accept(policy, submission, resent=resent, may_replace=may_replace)


def accept(
    policy: LearnerPolicy, submission: Submission, *, resent: bool, may_replace: bool
) -> Submission:
    """The second half of `submit`, for a submission that is built and not yet saved."""
    learner, spec = submission.learner, submission.spec
    with transaction.atomic():
        # One learner's requests take turns here. On SQLite, the transaction itself does that.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(LOCK, [learner.pk])
        if earlier := _duplicate_of(submission, LOST_REPLY if resent else DOUBLE_CLICK):
            return earlier
        if _has_given_up(submission):
            submission.key_shown, submission.attempt_in = True, []
        else:
            submission.attempt_in = _attempt_in(policy, submission, may_replace=may_replace)
        submission.save()
        if spec.needs_sandbox:
            turn = queue.next_turn(learner, in_class=policy.is_enrolled)
            queue.enqueue("submission", submission.pk, learner.pk, turn=turn)
        else:
            result = grade_without_sandbox(spec, submission.answer, submission.language)
            submission.result = Result.record(submission, result)
    if spec.needs_sandbox:
        logger.info("Submission %s is received", submission.pk)
    else:
        logger.info("Submission %s: %s", submission.pk, result.verdict)
        counters.count_verdict(submission.mode, result.verdict)
    return submission
