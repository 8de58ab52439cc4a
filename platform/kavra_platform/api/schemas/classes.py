from datetime import datetime
from typing import Literal, Self

from ...classes import models
from ...scoring import gradebook, grades, marks
from ...scoring.schedule import AssignmentRules
from .common import Schema
from .pagination import Page


class Class(Schema):
    id: str
    name: str
    course: str
    time_zone: str
    simulated: bool
    """Its learners are made up, as in the demo."""

    @classmethod
    def of(cls, klass: models.Class) -> Self:
        return cls(
            id=klass.slug,
            name=klass.name,
            course=klass.course.slug,
            time_zone=klass.time_zone,
            simulated=klass.simulated,
        )


class ClassPage(Page[Class]):
    pass


class Place(Schema):
    """A person's place in a class. What is not known is an empty string."""

    id: int
    number: str
    name: str
    email: str
    section: str
    listed: bool
    """Staff vouch for the number and address. False for someone who joined by the code."""
    has_account: bool
    dropped: bool

    @classmethod
    def of(cls, enrolment: models.Enrolment) -> Self:
        return cls(
            id=enrolment.pk,
            number=enrolment.number,
            name=enrolment.name,
            email=enrolment.email,
            section=str(enrolment.section or ""),
            listed=enrolment.listed,
            has_account=enrolment.user_id is not None,
            dropped=enrolment.dropped,
        )


class RosterPage(Page[Place]):
    pass


class Mark(Schema):
    question: str
    points: float
    score: float | None
    """From 0 to 1, after any late credit. Null where nothing counts."""
    attempts: int
    late: bool
    override_reason: str | None
    """Null unless the score was set by hand."""
    reason: Literal["best", "last", "practice", "after_fault", "by_hand"] | None
    """Why this score counts. Null where nothing does."""
    submission: int | None
    """The id of the answer that earned it."""

    @classmethod
    def of(cls, item: grades.GradeItem, mark: marks.Mark | None) -> Self:
        return cls(
            question=item.slug,
            points=item.points,
            score=mark.score if mark else None,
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
    """Null where nothing was attempted."""
    marks: list[Mark]

    @classmethod
    def of(cls, grade: grades.Grade[AssignmentRules]) -> Self:
        return cls(
            lesson=grade.rules.assignment.lesson.slug,
            due_at=grade.rules.due_at,
            points=grade.points,
            earned=grade.earned,
            marks=[Mark.of(item, mark) for item, mark in grade.marks],
        )


class GradebookRow(Schema):
    place: Place
    points: float
    earned: float | None
    """Null where nothing was attempted."""
    grades: list[Grade]

    @classmethod
    def of(cls, row: gradebook.Row) -> Self:
        own = [Grade.of(grade) for grade in row.grades]
        return cls(place=Place.of(row.enrolment), points=row.points, earned=row.earned, grades=own)


class GradebookPage(Page[GradebookRow]):
    pass
