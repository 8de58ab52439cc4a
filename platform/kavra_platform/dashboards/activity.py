"""Attempts over time, by the class's own days."""

from dataclasses import dataclass
from datetime import date, timedelta

from .progress import Progress

MAX_SPELLS = 120
BY_SPELL = """
    SELECT spell, SUM(attempts), SUM(solved), COUNT(*) FROM (
        SELECT {spell} AS spell, COUNT(*) AS attempts,
            SUM(CASE WHEN r.score >= 1 THEN 1 ELSE 0 END) AS solved
        {attempts} AND r.received_at >= %(start)s GROUP BY r.learner_id, 1
    ) theirs GROUP BY spell
"""


@dataclass(frozen=True)
class Spell:
    """A day, or whole weeks where the days would be too many to draw."""

    first_day: date
    days: int
    attempts: int = 0
    right: int = 0
    learners: int = 0

    @property
    def last_day(self) -> date:
        return self.first_day + timedelta(self.days - 1)


def _search(low: int, high: int) -> str:
    """A binary search of the spells' starts. SQLite knows no time zones, and Django's way to
    lend it some calls Python for every row."""
    if high - low == 1:
        return str(low)
    middle = (low + high) // 2
    before, after = _search(low, middle), _search(middle, high)
    return f"CASE WHEN r.received_at < %(at{middle})s THEN {before} ELSE {after} END"


def activity(progress: Progress) -> list[Spell]:
    """From the first attempt to the last, with the idle spells between."""
    scope = progress.scope
    if not progress.first_at or not progress.last_at:
        return []
    first, last = (
        at.astimezone(scope.klass.zone).date() for at in (progress.first_at, progress.last_at)
    )
    days = 1
    if (last - first).days >= MAX_SPELLS:
        first -= timedelta(first.weekday())
        days = 7 * ((last - first).days // (7 * MAX_SPELLS) + 1)
    starts = [first + timedelta(n) for n in range(0, (last - first).days + 1, days)]
    edges = {f"at{n}": scope.midnight(day) for n, day in enumerate(starts)}
    rows = scope.rows(BY_SPELL.replace("{spell}", _search(0, len(starts))), None, **edges)
    counts = {spell: map(int, rest) for spell, *rest in rows}
    return [Spell(day, days, *counts.get(n, ())) for n, day in enumerate(starts)]
