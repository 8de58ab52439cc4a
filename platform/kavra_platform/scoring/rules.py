"""An assignment's dates and limits for one learner."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from typing import Literal

Phase = Literal["upcoming", "open", "late", "closed"]
Window = tuple[datetime, datetime, datetime]
"""The first instants at which an assignment is open, late and closed."""
ALWAYS, NEVER = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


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
    term_closed_at: datetime | None = None

    @cached_property
    def window(self) -> Window:
        late, closed = (end_of_minute(at) if at else NEVER for at in (self.due_at, self.closes_at))
        return self.opens_at or ALWAYS, late, min(closed, self.term_closed_at or NEVER)

    @cached_property
    def answer_window(self) -> Window:
        """When answers count, which in an exam is only during a sitting."""
        return self.window

    @property
    def closed_since(self) -> datetime | None:
        return min(filter(None, (self.closes_at, self.term_closed_at)), default=None)

    def phase_at(self, moment: datetime) -> Phase:
        opens, late, closed = self.window
        if moment < opens:
            return "upcoming"
        return "closed" if moment >= closed else "late" if moment >= late else "open"

    def takes_answers_at(self, moment: datetime) -> bool:
        opens, _late, closed = self.answer_window
        return opens <= moment < closed
