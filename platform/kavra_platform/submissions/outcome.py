"""What a page shows of one submission: its result, or its place in the queue."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from kavra_grader.result import Result, Verdict
from kavra_grader.text import Text

from ..grading import queue
from .models import Submission

HEADLINES = {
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
}


@dataclass(frozen=True)
class Outcome:
    """Without a `result`, `place` counts from 1, and is 0 while the program runs."""

    result: Result | None = None
    is_run: bool = False
    explanation: Text | None = None
    url: str = ""
    place: int = 0

    @classmethod
    def of(cls, result: Result, explanation: Text | None, *, is_run: bool = False) -> "Outcome":
        return cls(result, is_run, explanation if result.verdict is Verdict.CORRECT else None)

    @property
    def headline(self) -> Promise | str:
        return HEADLINES[self.result.verdict] if self.result else ""

    @property
    def poll_ms(self) -> int:
        """Those far back ask less often, or a long queue would slow itself down."""
        return min(300 + 40 * self.place, 3000)

    @property
    def percent(self) -> int | None:
        if not self.result or self.result.verdict is not Verdict.PARTIAL:
            return None
        return min(max(round(100 * (self.result.score or 0)), 1), 99)


def outcome_of(submission: Submission) -> Outcome:
    if not hasattr(submission, "result"):
        place = queue.place_of("submission", submission.pk)
        return Outcome(url=submission.get_absolute_url(), place=place)
    stored = submission.result
    version = submission.version if stored.version_id == submission.version_id else stored.version
    is_run = submission.mode == Submission.Mode.RUN
    return Outcome.of(stored.restored(), version.spec.explanation, is_run=is_run)
