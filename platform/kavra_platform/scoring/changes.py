"""Who gains and who loses between two states of a gradebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..classes.models import Assignment, Enrolment
from .final import State
from .grades import Grade
from .rows import Row
from .schedule import AssignmentRules


class Points(NamedTuple):
    """An assignment's points for one learner. `earned` is None if nothing was attempted."""

    earned: float | None = None
    out_of: float = 0
    state: str = ""
    """Set if the grade is waiting or excused. `earned` is then what has been earned so far."""

    @classmethod
    def of(cls, grade: Grade[AssignmentRules]) -> "Points":
        state = State.EXCUSED if grade.is_excused else State.WAITING if grade.is_waiting else ""
        return cls(grade.earned_so_far, grade.points, str(state))

    @property
    def rank(self) -> tuple[float, float]:
        """Orders points by their share first, since 5 of 5 is no worse than 6 of 10."""
        earned = self.earned or 0
        return round(earned / (self.out_of or 1), 9), earned


class Change(NamedTuple):
    enrolment: Enrolment
    before: Points
    after: Points

    @property
    def is_loss(self) -> bool:
        # What a waiting answer was going to earn is unknown, but its loss is still a loss.
        was_waiting = self.before.state == State.WAITING and self.after.earned is None
        return was_waiting or self.after.rank < self.before.rank

    @property
    def is_gain(self) -> bool:
        now_counts = self.after.state == State.WAITING and self.before.earned is None
        return now_counts or self.after.rank > self.before.rank


@dataclass(frozen=True)
class Changes:
    """The learners who gain and who lose in one assignment."""

    assignment: Assignment
    gains: list[Change]
    losses: list[Change]
    unchanged: int


def points_in(assignment: Assignment, rows: Iterable[Row]) -> dict[Enrolment, Points]:
    def points(row: Row) -> Points:
        own = (grade for grade in row.grades if grade.rules.assignment == assignment)
        return next(map(Points.of, own), Points())

    return {row.enrolment: points(row) for row in rows}


def changes_between(
    assignment: Assignment, before: dict[Enrolment, Points], after: dict[Enrolment, Points]
) -> Changes:
    every = [Change(each, before.get(each, Points()), points) for each, points in after.items()]
    counted = [c for c in every if not c.before.state == c.after.state == State.EXCUSED]
    gains = [change for change in counted if change.is_gain]
    losses = [change for change in counted if change.is_loss]
    return Changes(assignment, gains, losses, len(every) - len(gains) - len(losses))
