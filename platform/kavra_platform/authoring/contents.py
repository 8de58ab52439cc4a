"""Stores an upload's parsed lessons in the database, so that no page has to parse its files."""

from pathlib import Path
from typing import Any

from django.db import transaction

from kavra_grader.files.course import Course, Outline
from kavra_grader.files.document import Document
from kavra_grader.files.lesson import FigureStep, Lesson, Step, TextStep
from kavra_grader.question import QuestionSpec
from kavra_grader.question_types import template_of
from kavra_grader.text import Text

from ..courses.models import load_stored_question, load_variant
from ..courses.stored_files import files_of, store_files
from .course_update import Files, lessons_in
from .models import Upload, UploadedImage, UploadedLesson


def _as_row(upload: Upload, lesson: Lesson) -> UploadedLesson:
    return UploadedLesson(
        upload=upload,
        slug=lesson.id,
        language=lesson.language,
        title=lesson.title.model_dump(),
        summary=lesson.summary.model_dump() if lesson.summary else None,
        draft=lesson.draft,
        steps=[
            lesson.source_of(step.id) if isinstance(step, QuestionSpec) else step.model_dump()
            for step in lesson.steps
        ],
        image_names=list(lesson.images),
    )


def store_contents(upload: Upload, files: Files) -> None:
    """Saves the parsed files, unless the upload was replaced, deleted or parsed in the meantime."""
    lessons = lessons_in(files)
    rows = [_as_row(upload, lesson) for lesson in lessons]
    images = {name: data for lesson in lessons for name, data in lesson.images.items()}
    outline = files.outline.model_dump(mode="json") if isinstance(files, Course) else None
    unread = Upload.objects.filter(pk=upload.pk, revision=upload.revision)
    unread = unread.exclude(read_revision=upload.revision)
    with transaction.atomic():
        if not unread.update(outline=outline, read_revision=upload.revision):
            return
        upload.lessons.all().delete()
        upload.images.all().delete()
        for row in rows:
            row.save()
        for name, data in images.items():
            UploadedImage.objects.create(upload=upload, name=name, data=data)
        questions = (question for lesson in lessons for question in lesson.questions.values())
        upload.files.add(*store_files(files_of(questions)))


def _step(data: dict[str, Any], language: str) -> Step:
    if "type" in data:
        return load_stored_question(data, language)
    kind = FigureStep if "figure" in data else TextStep
    return kind.model_validate(data, context={"language": language})


def _as_lesson(row: UploadedLesson, images: dict[str, bytes]) -> Lesson:
    return Lesson(
        id=row.slug,
        language=row.language,
        title=Text(row.title),
        steps=tuple(_step(step, row.language) for step in row.steps),
        document=Document(Path(row.slug), data={"steps": row.steps}),
        draft=row.draft,
        images=images,
        summary=Text(row.summary) if row.summary else None,
    )


def _row(upload: Upload, lesson: str) -> UploadedLesson | None:
    return upload.lessons.filter(slug=lesson).first() if upload.is_read else None


def lesson_titles(upload: Upload) -> list[tuple[str, dict[str, str]]]:
    """Returns each lesson's id and title, or nothing while the files are not parsed."""
    return list(upload.lessons.values_list("slug", "title")) if upload.is_read else []


def uploaded_lesson(upload: Upload, lesson: str) -> Lesson | None:
    """Returns one lesson of the upload, without its images."""
    return _as_lesson(row, {}) if (row := _row(upload, lesson)) else None


def uploaded_question(
    upload: Upload, lesson: str, question: str, variant: str = ""
) -> QuestionSpec[Any] | None:
    if row := _row(upload, lesson):
        for step in row.steps:
            if step.get("id") == question:
                if variant and (template := template_of(step, row.language)):
                    return load_variant(template, variant)
                return load_stored_question(step, row.language)
    return None


def uploaded_image(upload: Upload, lesson: str, name: str) -> bytes | None:
    if (row := _row(upload, lesson)) and name in row.image_names:
        return bytes(upload.images.get(name=name).data)
    return None


def uploaded_files(upload: Upload) -> Files:
    """Rebuilds the course or lesson from the stored rows. The upload must have been parsed."""
    images = {image.name: bytes(image.data) for image in upload.images.all()}
    lessons = {
        row.slug: _as_lesson(row, {name: images[name] for name in row.image_names})
        for row in upload.lessons.all()
    }
    if not upload.outline:
        return next(iter(lessons.values()))
    context = {"language": upload.outline["language"]}
    return Course(Outline.model_validate(upload.outline, context=context), lessons, [], Path())
