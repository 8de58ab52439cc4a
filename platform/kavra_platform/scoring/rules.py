"""An assignment's dates and limits for one learner."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from typing import Literal

Phase = Literal["upcoming", "open", "late", "closed"]


def end_of_minute(moment: datetime) -> datetime:
    """Returns the first instant that is past a deadline. 23:59:20 still counts as 23:59."""
    return moment.replace(second=0, microsecond=0) + timedelta(minutes=1)


def shifted_closing_time(
    closes_at: datetime, due_at: datetime, new_due: datetime, zone: tzinfo
) -> datetime:
    """Moves the end of late work as far as the due time moved, by the class's local clock."""
    if new_due == due_at or closes_at == due_at:
        return max(closes_at, new_due)
    # Python subtracts and adds times of one zone by the clock, across summer time too.
    moved = new_due.astimezone(zone) + (closes_at.astimezone(zone) - due_at.astimezone(zone))
    # If the clock shows that hour twice, take the later one.
    return max(closes_at, new_due, *(moved.replace(fold=fold).astimezone(UTC) for fold in (0, 1)))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules for one learner. `due_at` and `closes_at` are the last minute that is in time."""

    class_id: int
    opens_at: datetime | None = None
    due_at: datetime | None = None
    closes_at: datetime | None = None
    late_percent: int = 100
    attempts: int | None = None
    last_counts: bool = False
    practice_counts: bool = True

    @cached_property
    def _ends(self) -> tuple[datetime | None, datetime | None]:
        due, closes = self.due_at, self.closes_at
        return due and end_of_minute(due), closes and end_of_minute(closes)

    def phase_at(self, moment: datetime) -> Phase:
        late_from, closed_from = self._ends
        if self.opens_at and moment < self.opens_at:
            return "upcoming"
        if closed_from and moment >= closed_from:
            return "closed"
        return "late" if late_from and moment >= late_from else "open"

    def takes_answers_at(self, moment: datetime) -> bool:
        return self.phase_at(moment) in ("open", "late")
