"""Accepts an answer: stores it, then grades it at once or queues it for a sandbox."""

import logging
from datetime import datetime, timedelta
from operator import attrgetter

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from kavra_grader.grading import grade_plainly, parse_answer
from kavra_grader.result import Verdict

from ..classes.standing import Standing
from ..courses.models import Question
from ..grading import queue
from ..operations import tallies
from ..refused import Refused
from ..sql import first_objects, first_row
from .library import library_for
from .models import Result, Submission

logger = logging.getLogger(__name__)

DOUBLE_CLICK = timedelta(seconds=3)
LOST_REPLY = timedelta(minutes=10)
SENT = attrgetter("version_id", "mode", "answer", "language", "library", "as_guest")
LOCK = "SELECT id FROM accounts_user WHERE id = %s FOR NO KEY UPDATE"
LAST = """
    FROM submissions_submission WHERE learner_id = %s AND question_id = %s ORDER BY id DESC LIMIT 1
"""


def _repeated(new: Submission, within: timedelta) -> Submission | None:
    """The same answer sent again: by a double click, or while the first is still waiting."""
    found = first_objects((Submission,), LAST, [new.learner_id, new.question_id])
    if not found or SENT(found[0]) != SENT(new):
        return None
    last: Submission = found[0]
    result: Result | None = getattr(last, "result", None)
    recent = new.received_at - last.received_at < within
    return last if not result or (recent and result.verdict != Verdict.FAILED) else None


def _hold_to_terms(standing: Standing, question: Question, mode: str) -> None:
    lesson = question.lesson_id
    # The gradebook ignores answers past the limit, and later exercises cannot run without this one.
    is_limited = mode == Submission.Mode.SUBMIT and not question.version.spec.functions_provided()
    if is_limited and 0 in standing.attempts_left(lesson, [question.pk]).values():
        raise Refused(_("You have used all your attempts at this question."))
    # Otherwise a review would be a way to try answers for free.
    if mode == Submission.Mode.REVIEW and standing.limits(lesson):
        raise Refused(_("This question can be reviewed once its assignment has closed."))


def submit(
    standing: Standing,
    question: Question,
    raw: object,
    language: str,
    mode: str = "submit",
    received_at: datetime | None = None,
    resent: bool = False,
) -> Submission:
    """`resent` is for a sender who heard nothing last time, and must not pay twice for it.

    Raises InvalidAnswer, Refused, LibraryIncomplete, TooManyWaiting or TooManyGuests.
    """
    now, spec, learner = received_at or timezone.now(), question.version.spec, standing.learner
    assert learner
    # First, since what is said of an invalid answer tells something of the question.
    if standing.upcoming(question.lesson_id):
        raise Refused(_("This lesson is not open yet."))
    if mode not in Submission.Mode.values or (mode == "run" and not spec.needs_sandbox):
        mode = Submission.Mode.SUBMIT
    submission = Submission(
        learner=learner,
        question=question,
        version=question.version,
        mode=mode,
        answer=parse_answer(spec, raw, language),
        language=language,
        received_at=now,
        as_guest=learner.is_guest,
        library=library_for(standing, spec),
    )
    with transaction.atomic():
        # One learner's requests take turns here. On SQLite, the transaction itself does that.
        if connection.vendor == "postgresql":
            first_row(LOCK, [learner.pk])
        if earlier := _repeated(submission, LOST_REPLY if resent else DOUBLE_CLICK):
            return earlier
        _hold_to_terms(standing, question, mode)
        submission.save()
        if spec.needs_sandbox:
            turn = queue.hold_to_limit(learner)
            queue.enqueue("submission", submission.pk, learner.pk, turn=turn)
        else:
            result = grade_plainly(spec, submission.answer, language)
            submission.result = Result.record(submission, result)
    if spec.needs_sandbox:
        logger.info("Submission %s is received", submission.pk)
    else:
        logger.info("Submission %s: %s", submission.pk, result.verdict)
        tallies.count_verdict(mode, result.verdict)
    return submission
