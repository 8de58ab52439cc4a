"""Turns marks into points for a question, for an assignment and for a whole class."""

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

    def earned(self, mark: Mark | None) -> float | None:
        return round(self.points * mark.score, 6) if mark else None


@dataclass(frozen=True)
class Grade(Generic[R]):
    """One learner's grade for one assignment. `earned` is None if nothing was attempted."""

    rules: R
    marks: list[tuple[GradeItem, Mark | None]]
    is_withheld: bool = False
    """An exam's grade, as a learner sees it before its release. It has no marks."""

    @cached_property
    def points(self) -> float:
        return total(item.points for item, _ in self.marks)

    @cached_property
    def earned(self) -> float | None:
        earned = [item.points * mark.score for item, mark in self.marks if mark]
        return rounded(sum(earned)) if earned else None

    @property
    def late(self) -> bool:
        return any(mark and mark.late for _, mark in self.marks)

    @property
    def overridden(self) -> bool:
        return any(mark and mark.reason is Reason.BY_HAND for _, mark in self.marks)


def total_earned(grades: Iterable[Grade[Rules]]) -> float | None:
    """Adds the rounded grades, so that the total matches the figures that a page shows."""
    earned = [grade.earned for grade in grades if grade.earned is not None]
    return total(earned) if earned else None
