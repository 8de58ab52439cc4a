"""Counts attempts over time, by days in the class's time zone."""

from dataclasses import dataclass
from datetime import date, timedelta

from .progress import Progress

MAX_PERIODS = 120
BY_PERIOD = """
    SELECT period, SUM(attempts), SUM(solved), COUNT(*) FROM (
        SELECT {period} AS period, COUNT(*) AS attempts,
            SUM(CASE WHEN r.score >= 1 THEN 1 ELSE 0 END) AS solved
        {attempts} AND r.received_at >= %(start)s GROUP BY r.learner_id, 1
    ) theirs GROUP BY period
"""


@dataclass(frozen=True)
class Period:
    """One bar of the activity chart: a day, or whole weeks if there are too many days to draw."""

    first_day: date
    days: int
    attempts: int = 0
    right: int = 0
    learners: int = 0

    @property
    def last_day(self) -> date:
        return self.first_day + timedelta(self.days - 1)


def _period_index_sql(low: int, high: int) -> str:
    """Builds SQL that finds an attempt's period by a binary search of the periods' starts.

    SQLite has no time zones, and Django's substitute calls Python for every row.
    """
    if high - low == 1:
        return str(low)
    middle = (low + high) // 2
    before, after = _period_index_sql(low, middle), _period_index_sql(middle, high)
    return f"CASE WHEN r.received_at < %(at{middle})s THEN {before} ELSE {after} END"


def activity(progress: Progress) -> list[Period]:
    """Returns every period from the first attempt to the last, including those with no attempts."""
    scope = progress.scope
    if not progress.first_at or not progress.last_at:
        return []
    first, last = (
        at.astimezone(scope.klass.zone).date() for at in (progress.first_at, progress.last_at)
    )
    days = 1
    if (last - first).days >= MAX_PERIODS:
        first -= timedelta(first.weekday())
        days = 7 * ((last - first).days // (7 * MAX_PERIODS) + 1)
    starts = [first + timedelta(n) for n in range(0, (last - first).days + 1, days)]
    edges = {f"at{n}": scope.midnight(day) for n, day in enumerate(starts)}
    rows = scope.rows(
        BY_PERIOD.replace("{period}", _period_index_sql(0, len(starts))), None, **edges
    )
    counts = {period: map(int, rest) for period, *rest in rows}
    return [Period(day, days, *counts.get(n, ())) for n, day in enumerate(starts)]
