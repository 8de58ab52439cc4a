from datetime import datetime
from typing import Literal, Self

from ...courses import models
from ...scoring import progress
from ...scoring.grades import rounded
from ...scoring.schedule import AssignmentRules
from ...study.catalogue import CourseOverview, LessonEntry
from .common import Schema, localized
from .pagination import Page


class CourseSummary(Schema):
    id: str
    title: str
    summary: str
    """Markdown."""

    @staticmethod
    def of(course: models.Course) -> "CourseSummary":
        return CourseSummary(
            id=course.slug, title=localized(course.title), summary=localized(course.summary)
        )


class CoursePage(Page[CourseSummary]):
    pass


class Assignment(Schema):
    """An assignment's dates and limits for you, with your extensions."""

    class_id: str
    phase: Literal["upcoming", "open", "late", "closed"]
    opens_at: datetime | None
    due_at: datetime | None
    closes_at: datetime | None
    """When the time for late work ends."""
    attempts: int | None
    """At each question. Null for no limit."""

    @classmethod
    def of(cls, rules: AssignmentRules) -> Self:
        return cls(
            class_id=rules.assignment.klass.slug,
            phase=rules.phase,
            opens_at=rules.assignment.opens_at,
            due_at=rules.due_at,
            closes_at=rules.closes_at,
            attempts=rules.attempts,
        )


class LessonSummary(Schema):
    id: str
    title: str
    summary: str | None
    """Markdown."""
    minutes: int
    """About how long it takes to read."""
    draft: bool
    """Only the course's owners and admins see a draft."""
    assignments: list[Assignment]
    """One for each class of yours that is assigned this lesson."""

    @classmethod
    def of(cls, entry: LessonEntry) -> Self:
        return cls(
            id=entry.lesson.slug,
            title=localized(entry.lesson.title),
            summary=localized(entry.lesson.summary),
            minutes=entry.lesson.minutes,
            draft=entry.lesson.draft,
            assignments=[Assignment.of(rules) for rules in entry.all_rules],
        )


class Section(Schema):
    title: str
    level: Literal["beginner", "intermediate", "advanced"]
    lessons: list[LessonSummary]


class Course(CourseSummary):
    sections: list[Section]

    @classmethod
    def on(cls, overview: CourseOverview) -> Self:
        sections = [
            Section(
                title=localized(section["title"]),
                level=section["level_id"],
                lessons=[LessonSummary.of(entry) for entry in section["entries"]],
            )
            for section in overview.sections
        ]
        return cls(**dict(CourseSummary.of(overview.course)), sections=sections)


class Tally(Schema):
    """Progress, which knows no dates or limits. It is not a grade."""

    questions: int
    tried: int
    solved: int
    points: float
    earned: float

    @classmethod
    def of(cls, made: progress.Progress) -> Self:
        return cls(
            questions=made.questions,
            tried=made.tried,
            solved=made.solved,
            points=made.points,
            earned=rounded(made.earned),
        )


class Progress(Schema):
    total: Tally
    lessons: dict[str, Tally]
    """By the lesson's id."""
    next_lesson: str | None
    """Where to go on. Null once all is solved."""

    @classmethod
    def on(cls, overview: CourseOverview) -> Self:
        return cls(
            total=Tally.of(overview.progress),
            lessons={entry.lesson.slug: Tally.of(entry.progress) for entry in overview.entries},
            next_lesson=overview.next.lesson.slug if overview.next else None,
        )
