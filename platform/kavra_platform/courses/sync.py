"""Brings a course's files into the database. What they no longer hold is archived, not deleted."""

import json
from pathlib import Path
from typing import Any

from django.db import transaction

from kavra_grader.files import course as course_files
from kavra_grader.files import lesson as lesson_files

from .models import Course, Lesson, Question, QuestionVersion


def bundled_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parents[1] / "lessons"


def _stored_step(step: lesson_files.Step) -> dict[str, Any]:
    if isinstance(step, lesson_files.TextStep | lesson_files.FigureStep):
        return step.model_dump()
    return {"question": step.id}


def _sync_questions(lesson: Lesson, file: lesson_files.Lesson) -> None:
    for slug, spec in file.questions.items():
        question, _ = Question.objects.update_or_create(
            course=lesson.course, slug=slug, defaults={"lesson": lesson, "archived": False}
        )
        source, current = json.dumps(file.source_of(slug)), question.current
        if not current or (current.source, current.language) != (source, file.language):
            question.current = QuestionVersion.objects.create(
                question=question,
                type=spec.type,
                language=file.language,
                source=source,
                points=spec.points,
            )
            question.save(update_fields=["current"])


@transaction.atomic
def sync_course(files: course_files.Course) -> Course:
    outline = files.outline.model_dump(include={"title", "summary", "sections"})
    course, _ = Course.objects.update_or_create(slug=files.outline.id, defaults=outline)
    for position, file in enumerate(files.lessons.values()):
        fields = {
            "title": file.title.model_dump(),
            "position": position,
            "steps": [_stored_step(step) for step in file.steps],
            "archived": False,
        }
        lesson, _ = Lesson.objects.update_or_create(course=course, slug=file.id, defaults=fields)
        _sync_questions(lesson, file)
    questions = [slug for file in files.lessons.values() for slug in file.questions]
    course.lessons.exclude(slug__in=files.lessons).update(archived=True)
    course.questions.exclude(slug__in=questions).update(archived=True)
    return course


def sync_bundled() -> None:
    for outline in sorted(bundled_folder().glob("*/course.yaml")):
        sync_course(course_files.load_course(outline.parent))
