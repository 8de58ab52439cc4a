"""Works out a learner's final grade from their assignments and columns, step by step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..classes.models import Category, Credit
from .grades import rounded, total

LetterScale = Sequence[tuple[str, float]]
"""Each letter with the lowest percent that earns it, highest first."""


class State(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    """It is past its due time and was not attempted, so it counts as 0."""
    NOT_DUE = "not_due"
    WAITING = "waiting"
    WITHHELD = "withheld"
    EXCUSED = "excused"


SETTLED = (State.GRADED, State.MISSING)


class Heading(NamedTuple):
    """An assignment or a column, as the gradebook heads it."""

    key: str
    title: str
    points: float
    category: int | None
    credit: str


class Entry(NamedTuple):
    """What one learner has in one assignment or column."""

    heading: Heading
    state: State
    earned: float | None = None
    late: bool = False
    overridden: bool = False
    is_dropped: bool = False

    @property
    def is_settled(self) -> bool:
        return self.state in SETTLED

    @property
    def counted(self) -> float | None:
        """The points for averages and for other systems, in which missing work is 0."""
        return (self.earned or 0) if self.is_settled else None


@dataclass(frozen=True)
class Part:
    """One category of a learner's final grade. A class without categories has one, unnamed."""

    category: Category | None
    entries: list[Entry]
    earned: float
    points: float
    weight: float = 0
    """In percent. It is more than the category's own while others have nothing to count."""

    @property
    def percent(self) -> float | None:
        return 100 * self.earned / self.points if self.points else None

    @property
    def contribution(self) -> float | None:
        return None if self.percent is None else self.percent * self.weight / 100

    @property
    def is_extra(self) -> bool:
        return bool(self.category and self.category.is_extra)


@dataclass(frozen=True)
class FinalGrade:
    parts: list[Part]
    so_far: float | None
    """The percent without what is waiting or withheld."""
    is_waiting: bool
    letter: str

    @property
    def percent(self) -> float | None:
        return None if self.is_waiting else self.so_far


def letter_for(percent: float, scale: LetterScale) -> str:
    return next((letter for letter, lowest in scale if percent >= lowest), "")


def _part(category: Category | None, entries: list[Entry]) -> Part:
    settled = [entry for entry in entries if entry.is_settled and entry.heading.points]
    is_extra = bool(category and category.is_extra)
    regular = [e for e in settled if is_extra or e.heading.credit == Credit.REGULAR]
    # Of two equal shares the larger goes, since it weighs more. One entry always stays.
    lowest = sorted(
        regular, key=lambda e: (round((e.earned or 0) / e.heading.points, 9), -e.heading.points)
    )
    dropped = lowest[: min(category.drop_lowest if category else 0, max(len(lowest) - 1, 0))]
    return Part(
        category,
        [entry._replace(is_dropped=True) if entry in dropped else entry for entry in entries],
        earned=total(entry.earned or 0 for entry in settled if entry not in dropped),
        points=total(entry.heading.points for entry in regular if entry not in dropped),
    )


def category_of(heading: Heading, categories: Sequence[Category]) -> Category | None:
    """Without a category of its own, an entry goes into the first that is not extra credit."""
    own = (each for each in categories if each.pk == heading.category)
    return next(own, None) or next((each for each in categories if not each.is_extra), None)


def _weighted(parts: list[Part]) -> list[Part]:
    def own(part: Part) -> float:
        return 0 if part.percent is None else part.category.weight if part.category else 100

    whole = sum(own(part) for part in parts if not part.is_extra) or 100
    return [replace(p, weight=own(p) if p.is_extra else 100 * own(p) / whole) for p in parts]


def final_grade(
    entries: Iterable[Entry], categories: Sequence[Category], scale: LetterScale = ()
) -> FinalGrade:
    grouped: dict[Category | None, list[Entry]] = {each: [] for each in categories}
    by_id: dict[int | None, list[Entry]] = {}
    for entry in (each for each in entries if each.heading.credit != Credit.NONE):
        if (key := entry.heading.category) not in by_id:
            by_id[key] = grouped.setdefault(category_of(entry.heading, categories), [])
        by_id[key].append(entry)
    parts = _weighted([_part(category, own) for category, own in grouped.items()])
    weighing = (own for category, own in grouped.items() if not category or category.weight)
    is_waiting = any(e.state in (State.WAITING, State.WITHHELD) for own in weighing for e in own)
    if not any(part.weight for part in parts if not part.is_extra):
        return FinalGrade(parts, None, is_waiting, "")
    percent = rounded(sum(part.contribution or 0 for part in parts))
    return FinalGrade(parts, percent, is_waiting, "" if is_waiting else letter_for(percent, scale))
