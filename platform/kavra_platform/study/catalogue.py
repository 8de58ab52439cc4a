"""Courses with one learner's progress through them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..courses.models import Course, Lesson
from ..policy import course_access
from ..policy.exams import withheld_questions
from ..policy.learner import LearnerPolicy
from ..scoring.progress import Progress, ProgressTable
from ..scoring.schedule import AssignmentRules
from .models import Visit

LEVELS = {"beginner": _("Beginner"), "intermediate": _("Intermediate"), "advanced": _("Advanced")}


def _easiest_first(course: Course) -> tuple[int, str]:
    return list(LEVELS).index(course.sections[0]["level"]), course.slug


@dataclass(frozen=True)
class LessonEntry:
    number: int
    lesson: Lesson
    progress: Progress
    all_rules: list[AssignmentRules]


@dataclass(frozen=True)
class CourseOverview:
    """A course's lessons, with one learner's progress in each."""

    course: Course
    entries: list[LessonEntry]
    last_visited: int | None
    """The id of the lesson that the learner opened last."""

    @property
    def progress(self) -> Progress:
        return sum((entry.progress for entry in self.entries), Progress())

    @property
    def minutes(self) -> int:
        return sum(entry.lesson.minutes for entry in self.entries)

    @property
    def started(self) -> bool:
        return bool(self.last_visited or self.progress.tried)

    @property
    def next(self) -> LessonEntry | None:
        """The first unfinished lesson, starting from the one that was opened last."""
        start = next(
            (index for index, e in enumerate(self.entries) if e.lesson.pk == self.last_visited), 0
        )
        ahead = self.entries[start:] + self.entries[:start]
        return next((entry for entry in ahead if not entry.progress.done), None)

    @property
    def sections(self) -> list[dict[str, Any]]:
        entries = {entry.lesson.slug: entry for entry in self.entries}
        return [
            {
                "title": section["title"],
                "level_id": section["level"],
                "level": LEVELS[section["level"]],
                "entries": section_entries,
            }
            for section in self.course.sections
            if (
                section_entries := [entries[slug] for slug in section["lessons"] if slug in entries]
            )
        ]


def course_overviews(
    learner: User | None, policy: LearnerPolicy | None = None
) -> list[CourseOverview]:
    """Returns an overview of every readable course, with those for beginners first.

    With a `policy`, returns only its course, and includes the rules of its assignments.
    """
    readable = course_access.lessons(learner).defer("steps")
    lessons = list(readable.filter(course=policy.course) if policy else readable)
    learners = [learner] if learner else []
    table = ProgressTable(learners, lessons, withheld_questions(learner))
    visits = Visit.objects.filter(learner__in=learners, lesson__in=lessons).order_by("seen_at")
    last_visited = dict(visits.values_list("lesson__course", "lesson"))
    found: dict[str, CourseOverview] = {}
    if policy and not lessons:
        return [CourseOverview(policy.course, [], None)]
    for lesson in lessons:
        course = lesson.course
        entries = found.setdefault(
            course.slug, CourseOverview(course, [], last_visited.get(course.pk))
        ).entries
        rules = policy.rules_for(lesson.pk) if policy else []
        entries.append(LessonEntry(len(entries) + 1, lesson, table.of(learner, lesson), rules))
    return sorted(found.values(), key=lambda overview: _easiest_first(overview.course))
