"""An upload's lessons as plain data in the database, so that no page has to parse its files."""

from pathlib import Path
from typing import Any

from django.db import transaction

from kavra_grader.files.course import Course, Outline
from kavra_grader.files.document import Document
from kavra_grader.files.lesson import FigureStep, Lesson, Step, TextStep
from kavra_grader.question import QuestionSpec
from kavra_grader.question_types import load_question
from kavra_grader.text import Text

from .edition import Files, lessons_in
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


def keep_contents(upload: Upload, files: Files) -> None:
    """Does nothing if the upload has been replaced, deleted or read since it was loaded."""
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


def _step(data: dict[str, Any], language: str) -> Step:
    if "type" in data:
        return load_question(data, language)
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


def titles_of(upload: Upload) -> list[tuple[str, dict[str, str]]]:
    """Each lesson's id and title. Empty until the files are read, and if they do not load."""
    return list(upload.lessons.values_list("slug", "title")) if upload.is_read else []


def lesson_of(upload: Upload, lesson: str) -> Lesson | None:
    """Without its images."""
    return _as_lesson(row, {}) if (row := _row(upload, lesson)) else None


def question_of(upload: Upload, lesson: str, question: str) -> QuestionSpec[Any] | None:
    if row := _row(upload, lesson):
        for step in row.steps:
            if step.get("id") == question:
                return load_question(step, row.language)
    return None


def image_of(upload: Upload, lesson: str, name: str) -> bytes | None:
    if (row := _row(upload, lesson)) and name in row.image_names:
        return bytes(upload.images.get(name=name).data)
    return None


def files_of(upload: Upload) -> Files:
    """Of an upload that is read."""
    images = {image.name: bytes(image.data) for image in upload.images.all()}
    lessons = {
        row.slug: _as_lesson(row, {name: images[name] for name in row.image_names})
        for row in upload.lessons.all()
    }
    if not upload.outline:
        return next(iter(lessons.values()))
    context = {"language": upload.outline["language"]}
    return Course(Outline.model_validate(upload.outline, context=context), lessons, [], Path())
