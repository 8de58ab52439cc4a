"""Works out a course's new outline, and the lessons to write, from uploaded files."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from kavra_grader.files.course import Course as CourseFiles
from kavra_grader.files.lesson import Lesson as LessonFile

from ..core.exceptions import Refused
from ..courses.models import Course, Question

Files = CourseFiles | LessonFile


def lesson_slugs(sections: list[dict[str, Any]]) -> list[str]:
    return [slug for section in sections for slug in section["lessons"]]


def course_slug(files: Files, into: str) -> str:
    return files.outline.id if isinstance(files, CourseFiles) else into or files.id


@dataclass(frozen=True)
class CourseUpdate:
    """A course's new outline and the lessons to write.

    Other lessons in the outline stay as they are.
    """

    slug: str
    outline: dict[str, Any]
    lessons: list[LessonFile]

    @property
    def lesson_slugs(self) -> list[str]:
        return lesson_slugs(self.outline["sections"])


def lessons_in(files: Files) -> list[LessonFile]:
    return [files] if isinstance(files, LessonFile) else list(files.lessons.values())


def _single_lesson_outline(lesson: LessonFile) -> dict[str, Any]:
    title = lesson.title.model_dump()
    section = {"title": title, "level": "beginner", "lessons": [lesson.id]}
    return {"title": title, "summary": {lesson.language: ""}, "sections": [section]}


def _outline_with_lesson(course: Course, lesson: LessonFile) -> dict[str, Any]:
    elsewhere = Question.live.filter(course=course).exclude(lesson__slug=lesson.id)
    if clash := elsewhere.filter(slug__in=lesson.questions).first():
        message = _("The lesson “%(lesson)s” already has a question with the id “%(question)s”.")
        raise Refused(message % {"lesson": clash.lesson.slug, "question": clash.slug})
    *earlier, last = course.sections
    if lesson.id not in lesson_slugs(course.sections):
        last = last | {"lessons": [*last["lessons"], lesson.id]}
    return {"title": course.title, "summary": course.summary, "sections": [*earlier, last]}


def plan_update(files: Files, into: str, course: Course | None) -> CourseUpdate:
    """Plans the update of `course`, which is the stored course with this slug, if there is one.

    A single lesson is added to the course that `into` names. Without `into`, it becomes a course of
    its own, with the lesson's id. Raises Refused.
    """
    if isinstance(files, CourseFiles):
        if into and into != files.outline.id:
            message = _("These files are the course “%(found)s”, not “%(wanted)s”.")
            raise Refused(message % {"found": files.outline.id, "wanted": into})
        outline = files.outline.model_dump(mode="json", include={"title", "summary", "sections"})
        return CourseUpdate(files.outline.id, outline, lessons_in(files))
    if into and not course:
        raise Refused(_("There is no course “%(course)s”.") % {"course": into})
    if course and into:
        return CourseUpdate(course.slug, _outline_with_lesson(course, files), [files])
    if course and (any(course.summary.values()) or lesson_slugs(course.sections) != [files.id]):
        message = _("There is already a course “%(course)s”. Name it to put the lesson into it.")
        raise Refused(message % {"course": course.slug})
    return CourseUpdate(files.id, _single_lesson_outline(files), [files])
