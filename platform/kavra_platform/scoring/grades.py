"""Turns marks into points for a question and for an assignment."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from .marks import Mark, Reason
from .rules import Rules

R = TypeVar("R", bound=Rules, covariant=True)


def rounded(points: float) -> float:
    """Rounds to two decimals with halves going up, as Excel does. `round(0.625, 2)` is 0.62."""
    return round(points + 1e-9, 2)


def total(points: Iterable[float]) -> float:
    """Adds points without binary noise, so that 0.1 + 0.2 is 0.3."""
    return round(sum(points), 9)


@dataclass(frozen=True)
class GradeItem:
    """A question with the points that an assignment gives it."""

    pk: int
    slug: str
    points: float
    position: int
    batch: int = 0
    rubric_share: float = 0

    def earned(self, mark: Mark | None) -> float | None:
        return round(self.points * mark.score, 6) if mark and not mark.is_waiting else None


@dataclass(frozen=True)
class Grade(Generic[R]):
    """One learner's grade for one assignment. `earned` is None if nothing was attempted, and
    while an answer is waiting to be marked.
    """

    rules: R
    marks: list[tuple[GradeItem, Mark | None]]
    is_withheld: bool = False
    """An exam's grade, as a learner sees it before its release. It has no marks."""
    is_excused: bool = False

    @cached_property
    def points(self) -> float:
        return total(item.points for item, _ in self.marks)

    @cached_property
    def earned_so_far(self) -> float | None:
        earned = [item.points * mark.score for item, mark in self.marks if mark]
        return rounded(sum(earned)) if earned else None

    @cached_property
    def is_waiting(self) -> bool:
        return any(mark.is_waiting for _, mark in self.marks if mark)

    @property
    def earned(self) -> float | None:
        return None if self.is_waiting else self.earned_so_far

    @property
    def late(self) -> bool:
        return any(mark and mark.late for _, mark in self.marks)

    @property
    def overridden(self) -> bool:
        return any(mark and mark.reason is Reason.BY_HAND for _, mark in self.marks)
