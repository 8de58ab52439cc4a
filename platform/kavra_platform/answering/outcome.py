"""What a page shows of one submission: its result, or its position in the queue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from kavra_grader.result import Check, Feedback, GradeResult, Verdict
from kavra_grader.text import Text

from ..grading import queue
from ..policy.learner import LearnerPolicy
from ..scoring.work import Work
from ..submissions.models import Submission
from .pointers import is_pointer_pending, may_get_pointer
from .waiting import wait_for_result, wait_until

HEADLINES: dict[str, Promise | str] = {
    Verdict.CORRECT: _("Correct"),
    Verdict.PARTIAL: _("Partly right"),
    Verdict.WRONG: _("Not right yet"),
    Verdict.ERROR: _("Your program raised an error"),
    Verdict.TIMEOUT: _("Out of time"),
    Verdict.MEMORY: _("Out of memory"),
    Verdict.OUTPUT_LIMIT: _("Too much output"),
    Verdict.INVALID: _("Not graded"),
    Verdict.FAILED: _("Something went wrong on our side"),
    Verdict.RAN: _("Your program ran"),
    Verdict.PENDING: _("Handed in for marking"),
}


@dataclass(frozen=True)
class Outcome:
    """Without a `result`, `queue_position` counts from 1, and is 0 while the program runs."""

    result: GradeResult | None = None
    is_run: bool = False
    explanation: Text | None = None
    url: str = ""
    queue_position: int = 0
    origin_url: str = ""
    """The URL of the earlier exercise in whose function the program failed."""
    download_url: str = ""
    work: Work | None = None
    """The learner's work on this question, if it is assigned to them."""
    pointer_url: str = ""
    """Where to ask for the faulty line, while it is being searched for."""
    solution: str = ""
    """The sample solution as Markdown, after a right program."""
    gave_up: bool = False
    unsolved: Sequence[str] = ()
    """The earlier exercises of which a Run used an answer that is not right."""
    is_scratch: bool = False
    has_editor: bool = True

    @property
    def pointer(self) -> Feedback | None:
        feedback = self.result.feedback if self.result else ()
        return next((item for item in feedback if item.code == "pointer"), None)

    @property
    def attempts_left(self) -> int | None:
        return self.work.attempts_left(timezone.now()) if self.work and not self.gave_up else None

    @classmethod
    def of(cls, result: GradeResult, explanation: Text | None, **rest: Any) -> "Outcome":
        is_right = result.verdict is Verdict.CORRECT
        return cls(result, explanation=explanation if is_right else None, **rest)

    @property
    def headline(self) -> Promise | str:
        return HEADLINES[self.result.verdict] if self.result else ""

    @property
    def first_open(self) -> Check | None:
        """The first failed check, which the page unfolds. The others usually repeat its fault."""
        checks = self.result.checks if self.result else ()
        shown = [check for check in checks if not check.hidden and not check.passed]
        return min(shown, key=lambda check: check.passed is None, default=None)

    @property
    def poll_ms(self) -> int:
        """How long the page waits to ask again. It grows with the queue, to spare the server."""
        return min(300 + 40 * self.queue_position, 3000)

    @property
    def percent(self) -> int | None:
        if not self.result or self.result.verdict is not Verdict.PARTIAL:
            return None
        return min(max(round(100 * (self.result.score or 0)), 1), 99)


def outcome_of(submission: Submission, policy: LearnerPolicy) -> Outcome:
    """Returns the outcome as it is now. Load `submission.question` first, to save a query."""
    if not hasattr(submission, "result"):
        position = queue.queue_position("submission", submission.pk)
        return Outcome(url=submission.get_absolute_url(), queue_position=position)
    if is_pointer_pending(submission, policy):
        return _graded(submission, policy, is_pending=True)
    if may_get_pointer(submission):
        # The search may have ended since the result was read.
        submission.result.refresh_from_db(fields=["details"])
    return _graded(submission, policy, is_pending=False)


def _unsolved_parts(submission: Submission) -> list[str]:
    if submission.mode != Submission.Mode.RUN or not submission.library:
        return []
    used = Submission.objects.filter(pk__in=filter(None, submission.library.values()))
    return list(used.exclude(result__score=1).values_list("question__slug", flat=True))


def _graded(submission: Submission, policy: LearnerPolicy, *, is_pending: bool) -> Outcome:
    stored, result = submission.result, submission.result.as_grade_result()
    is_regraded = stored.version_id != submission.version_id
    spec = (is_regraded and stored.version.spec_for(submission.variant)) or submission.spec
    is_right = result.verdict is Verdict.CORRECT
    explains = is_right and policy.key_open(
        submission.question_id, submission.question.lesson_id, solved=True
    )
    has_file = is_right and submission.library
    origin = result.origin
    return Outcome.of(
        result,
        spec.explanation if explains else None,
        is_run=submission.mode == Submission.Mode.RUN,
        origin_url=reverse("answer", args=[policy.course.slug, origin]) if origin else "",
        download_url=reverse("program_file", args=[submission.pk]) if has_file else "",
        unsolved=_unsolved_parts(submission),
        pointer_url=reverse("pointer", args=[submission.pk]) if is_pending else "",
        solution=spec.describe(spec.right_answer(), "") if explains and spec.needs_sandbox else "",
    )


def wait_for_outcome(submission: Submission, policy: LearnerPolicy) -> Outcome:
    """Waits briefly for the result, and returns the outcome with the learner's work."""
    if submission.version.spec.needs_sandbox:
        wait_for_result(submission)
    outcome = outcome_of(submission, policy)
    if submission.mode == Submission.Mode.REVIEW:
        return outcome
    work = policy.class_work(submission.question_id)
    may_have = work and (submission.key_shown or submission.mode == Submission.Mode.RUN)
    gave_up = bool(may_have) and submission.question_id in policy.given_up
    return replace(outcome, work=work, gave_up=gave_up)


def wait_for_pointer(submission: Submission, policy: LearnerPolicy) -> Outcome:
    wait_until(lambda: not is_pointer_pending(submission, policy))
    return outcome_of(submission, policy)
