from datetime import datetime
from typing import Literal, Self

from ...scoring import final as final_grades
from ...scoring import grades, marks, rows
from ...scoring.schedule import AssignmentRules
from .classes import Place
from .common import Schema
from .pagination import Page


class Mark(Schema):
    question: str
    points: float
    score: float | None
    """From 0 to 1, after any late credit. Null where nothing counts, and while it is `waiting`."""
    waiting: bool
    """Staff have yet to mark the answer by hand."""
    from_rubric: float | None
    """The part of `score` that was marked by hand."""
    attempts: int
    late: bool
    override_reason: str | None
    """Null unless the score was set by hand."""
    reason: Literal["best", "last", "practice", "after_fault", "by_hand", "rubric"] | None
    """Why this score counts. Null where nothing does."""
    submission: int | None
    """The id of the answer that earned it."""

    @classmethod
    def of(cls, item: grades.GradeItem, mark: marks.Mark | None) -> Self:
        return cls(
            question=item.slug,
            points=item.points,
            score=mark.score if mark and not mark.is_waiting else None,
            waiting=bool(mark and mark.is_waiting),
            from_rubric=mark.from_rubric if mark else None,
            attempts=mark.attempts if mark else 0,
            late=bool(mark and mark.late),
            override_reason=mark.note if mark and mark.note else None,
            reason=mark.reason.value if mark else None,
            submission=mark.answer.id if mark and mark.answer else None,
        )


class Grade(Schema):
    """One learner's grade for one assignment."""

    lesson: str
    due_at: datetime | None
    """Includes this learner's extensions."""
    points: float
    earned: float | None
    """Null where nothing was attempted, and while it is `waiting`."""
    waiting: bool
    excused: bool
    marks_released: bool
    """Whether the learner sees what was marked by hand."""
    marks: list[Mark]

    @classmethod
    def of(cls, grade: grades.Grade[AssignmentRules]) -> Self:
        return cls(
            lesson=grade.rules.assignment.lesson.slug,
            due_at=grade.rules.due_at,
            points=grade.points,
            earned=grade.earned,
            waiting=grade.is_waiting,
            excused=grade.is_excused,
            marks_released=grade.rules.assignment.marks_released,
            marks=[Mark.of(item, mark) for item, mark in grade.marks],
        )


class Entry(Schema):
    """What a learner has in one assignment, or in one column for work done elsewhere."""

    title: str
    points: float
    earned: float | None
    state: Literal["graded", "missing", "not_due", "waiting", "withheld", "excused"]
    """Missing work counts as 0. The states after it are left out."""
    credit: str
    """`regular`, `extra` or `none`."""
    dropped: bool
    """It is among the lowest of its category."""

    @classmethod
    def of(cls, entry: final_grades.Entry) -> Self:
        return cls(
            title=entry.heading.title,
            points=entry.heading.points,
            earned=entry.earned,
            state=entry.state.value,
            credit=entry.heading.credit,
            dropped=entry.is_dropped,
        )


class Part(Schema):
    """One category of a final grade."""

    category: str | None
    percent: float | None
    weight: float
    """In percent. It is more than the category's own while others have nothing to count."""
    entries: list[Entry]

    @classmethod
    def of(cls, part: final_grades.Part) -> Self:
        name, entries = (
            part.category.name if part.category else None,
            list(map(Entry.of, part.entries)),
        )
        return cls(category=name, percent=part.percent, weight=part.weight, entries=entries)


class FinalGrade(Schema):
    percent: float | None
    """Null where nothing counts yet, and while it is `waiting`."""
    letter: str | None
    waiting: bool
    parts: list[Part]

    @classmethod
    def of(cls, grade: final_grades.FinalGrade) -> Self:
        parts = list(map(Part.of, grade.parts))
        return cls(
            percent=grade.percent,
            letter=grade.letter or None,
            waiting=grade.is_waiting,
            parts=parts,
        )


class GradebookRow(Schema):
    place: Place
    points: float
    earned: float | None
    """Null where nothing was attempted, and while it is `waiting`."""
    waiting: bool
    grades: list[Grade]
    columns: list[Entry]
    final: FinalGrade

    @classmethod
    def of(cls, row: rows.Row) -> Self:
        return cls(
            place=Place.of(row.enrolment),
            points=row.points,
            earned=row.earned,
            waiting=row.is_waiting,
            grades=[Grade.of(grade) for grade in row.grades],
            columns=[Entry.of(entry) for entry in row.entries[len(row.grades) :]],
            final=FinalGrade.of(row.final),
        )


class GradebookPage(Page[GradebookRow]):
    pass
