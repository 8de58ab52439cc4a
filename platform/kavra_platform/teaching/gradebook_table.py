"""The gradebook as its page shows it: searched, sorted and averaged."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from ..classes.models import Enrolment
from ..core.text import normalized
from ..scoring.final import Entry, FinalGrade, Heading
from ..scoring.rows import Row


class Line(NamedTuple):
    """A row without its marks, so that a large class fits in memory."""

    enrolment: Enrolment
    entries: list[Entry]
    earned: float | None
    is_waiting: bool
    final: FinalGrade

    @classmethod
    def of(cls, row: Row) -> "Line":
        return cls(row.enrolment, row.entries, row.earned, row.is_waiting, row.final)

    @property
    def figures(self) -> list[float | None]:
        """In the order of `figure_keys`."""
        counted, total = [entry.counted for entry in self.entries], self.earned
        if total is None and not self.is_waiting and 0 in counted:
            total = 0
        return [self.final.percent, total, *counted]


def figure_keys(headings: Iterable[Heading]) -> list[str]:
    return ["final", "total", *(heading.key for heading in headings)]


def sorted_by_detail(learners: list[Enrolment], sort: str) -> list[Enrolment]:
    """`sort` names a column, with a minus before it for descending order."""
    if (name := sort.removeprefix("-")) not in ("name", "section"):
        return learners
    is_descending = name != sort
    return sorted(
        learners, key=lambda e: normalized(str(getattr(e, name) or "")), reverse=is_descending
    )


def sorted_by_figure(lines: list[Line], column: int, *, descending: bool) -> list[Line]:
    """Those without a figure come last, either way."""

    def rank(line: Line) -> tuple[bool, float]:
        figure = line.figures[column]
        return figure is None, (-1 if descending else 1) * (figure or 0)

    return sorted(lines, key=rank)


def averages(lines: Sequence[Line]) -> list[float | None]:
    """Leaves out what is waiting, excused or not due yet. Missing work counts as 0."""
    columns = zip(*(line.figures for line in lines), strict=True)
    known = ([figure for figure in column if figure is not None] for column in columns)
    return [fmean(figures) if figures else None for figures in known]
