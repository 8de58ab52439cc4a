"""What publishing some files would make of a course."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from kavra_grader.files.course import Course as CourseFiles
from kavra_grader.files.lesson import Lesson as LessonFile

from ..core.exceptions import Refused
from ..courses.models import Course, Question

Files = CourseFiles | LessonFile


def listed_in(sections: list[dict[str, Any]]) -> list[str]:
    return [slug for section in sections for slug in section["lessons"]]


def slug_for(files: Files, into: str) -> str:
    return files.outline.id if isinstance(files, CourseFiles) else into or files.id


@dataclass(frozen=True)
class Edition:
    """`lessons` are those to write. One that the outline lists besides stays as it is."""

    slug: str
    outline: dict[str, Any]
    lessons: list[LessonFile]

    @property
    def listed(self) -> list[str]:
        return listed_in(self.outline["sections"])


def lessons_in(files: Files) -> list[LessonFile]:
    return [files] if isinstance(files, LessonFile) else list(files.lessons.values())


def _alone(lesson: LessonFile) -> dict[str, Any]:
    title = lesson.title.model_dump()
    section = {"title": title, "level": "beginner", "lessons": [lesson.id]}
    return {"title": title, "summary": {lesson.language: ""}, "sections": [section]}


def _added_to(course: Course, lesson: LessonFile) -> dict[str, Any]:
    elsewhere = Question.live.filter(course=course).exclude(lesson__slug=lesson.id)
    if clash := elsewhere.filter(slug__in=lesson.questions).first():
        message = _("The lesson “%(lesson)s” already has a question with the id “%(question)s”.")
        raise Refused(message % {"lesson": clash.lesson.slug, "question": clash.slug})
    *earlier, last = course.sections
    if lesson.id not in listed_in(course.sections):
        last = last | {"lessons": [*last["lessons"], lesson.id]}
    return {"title": course.title, "summary": course.summary, "sections": [*earlier, last]}


def edition_of(files: Files, into: str, course: Course | None) -> Edition:
    """A lesson goes `into` that course. Without one, it is a course of its own, with its id.

    `course` is what is stored under `slug_for(files, into)`.
    """
    if isinstance(files, CourseFiles):
        if into and into != files.outline.id:
            message = _("These files are the course “%(found)s”, not “%(wanted)s”.")
            raise Refused(message % {"found": files.outline.id, "wanted": into})
        outline = files.outline.model_dump(mode="json", include={"title", "summary", "sections"})
        return Edition(files.outline.id, outline, lessons_in(files))
    if into and not course:
        raise Refused(_("There is no course “%(course)s”.") % {"course": into})
    if course and into:
        return Edition(course.slug, _added_to(course, files), [files])
    if course and (any(course.summary.values()) or listed_in(course.sections) != [files.id]):
        message = _("There is already a course “%(course)s”. Name it to put the lesson into it.")
        raise Refused(message % {"course": course.slug})
    return Edition(files.id, _alone(files), [files])
