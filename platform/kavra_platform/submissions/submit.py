"""Accepts an answer: stores it, then grades it at once or queues it for a sandbox."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from kavra_grader.bench import Bench
from kavra_grader.grading import parse_answer
from kavra_grader.result import Verdict
from kavra_sandbox import Sandbox

from ..accounts.models import User
from ..courses.models import Question
from ..grading import queue
from ..sql import first_row
from .models import Result, Submission

DOUBLE_CLICK = timedelta(seconds=3)
LOCK = "SELECT id FROM accounts_user WHERE id = %s FOR NO KEY UPDATE"
LAST = """
    SELECT * FROM submissions_submission WHERE learner_id = %s AND question_id = %s
    ORDER BY id DESC LIMIT 1
"""


def _repeated(new: Submission) -> Submission | None:
    """The same answer sent again: by a double click, or while the first is still waiting."""
    last = next(iter(Submission.objects.raw(LAST, [new.learner_id, new.question_id])), None)
    if not last or (last.version_id, last.mode, last.answer, last.language) != (
        new.version_id,
        new.mode,
        new.answer,
        new.language,
    ):
        return None
    result: Result | None = getattr(last, "result", None)
    recent = new.received_at - last.received_at < DOUBLE_CLICK
    return last if not result or (recent and result.verdict != Verdict.FAILED) else None


def submit(
    learner: User, question: Question, raw: object, language: str, *, run: bool = False
) -> Submission:
    """With `run`, a program is tried and not graded. Raises InvalidAnswer or TooManyWaiting."""
    now, spec = timezone.now(), question.version.spec
    submission = Submission(
        learner=learner,
        question=question,
        version=question.version,
        mode=Submission.Mode.RUN if run and spec.needs_sandbox else Submission.Mode.SUBMIT,
        answer=parse_answer(spec, raw, language),
        language=language,
        received_at=now,
    )
    with transaction.atomic():
        # One learner's requests take turns here. On SQLite, the transaction itself does that.
        if connection.vendor == "postgresql":
            first_row(LOCK, [learner.pk])
        if earlier := _repeated(submission):
            return earlier
        submission.save()
        if spec.needs_sandbox:
            turn = queue.hold_to_limit(learner)
            queue.enqueue("submission", submission.pk, learner.pk, turn=turn)
        else:
            # A sandbox starts only at its first job, and this type has none.
            result = spec.grade(submission.answer, language, Bench(Sandbox()))
            submission.result = Result.record(submission, result)
    return submission
