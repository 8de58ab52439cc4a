"""Writes a course's files to the database in one transaction, archiving what was removed."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from kavra_grader.files import lesson as lesson_files
from kavra_grader.variants.template import POOL

from ..accounts.models import User
from ..core.exceptions import Refused
from ..courses.models import Course, Image, Lesson, Question, QuestionVersion
from ..courses.question_edits import grade_alike
from ..courses.stored_files import files_of, store_files
from ..courses.titles import title_of
from ..policy.course_access import editable_courses
from ..teaching.lesson_changes import points_by_lesson, update_course_assignments
from .course_update import CourseUpdate, Files, course_slug, plan_update
from .reading_time import minutes_to_read


def _save_if_changed(row: models.Model, **fields: Any) -> bool:
    """Sets the fields and saves the row if any of them differs. Returns whether it saved."""
    # Compares reprs, because the order of a text's languages matters and dict equality ignores it.
    if row.pk and all(repr(getattr(row, name)) == repr(value) for name, value in fields.items()):
        return False
    for name, value in fields.items():
        setattr(row, name, value)
    row.save()
    return True


def stored_steps(file: lesson_files.Lesson) -> list[dict[str, Any]]:
    plain = lesson_files.TextStep | lesson_files.FigureStep
    return [s.model_dump() if isinstance(s, plain) else {"question": s.id} for s in file.steps]


def _as_written(source: dict[str, Any]) -> str:
    """Leaves the pool out, so that a question that nobody edited keeps its variants."""
    return json.dumps({key: value for key, value in source.items() if key != POOL})


def _refuse_undrawn(update: CourseUpdate) -> None:
    for question in Question.live.filter(
        course__slug=update.slug, current__source__contains='"params"'
    ):
        if (template := question.version.template) and not template.pool:
            raise Refused(_("Only files that passed the check can be published."))


def _sync_question(lesson: Lesson, file: lesson_files.Lesson, slug: str) -> Iterator[str]:
    names = {"question": slug, "lesson": lesson.slug}
    question = Question.objects.filter(course=lesson.course, slug=slug).first()
    if not question or question.archived:
        yield _("Add the question “%(question)s” to “%(lesson)s”") % names
    elif question.lesson_id != lesson.pk:
        yield _("Move the question “%(question)s” to “%(lesson)s”, with its progress") % names
    question = question or Question(course=lesson.course, slug=slug)
    position = list(file.questions).index(slug)
    _save_if_changed(
        question, lesson_id=lesson.pk, position=position, draft=lesson.draft, archived=False
    )

    spec, source, old = file.questions[slug], file.source_of(slug), question.current
    if old and (_as_written(json.loads(old.source)), old.language) == (
        _as_written(source),
        file.language,
    ):
        return
    new = QuestionVersion.objects.create(
        question=question,
        type=spec.type,
        language=file.language,
        source=json.dumps(source),
        points=spec.total_points(),
        rubric_share=spec.rubric_share(),
    )
    if old and grade_alike(old, new):
        yield _("Edit the question “%(question)s”; its answers keep their grades") % names
    elif old:
        yield _("Change how “%(question)s” is graded; old grades stay until a regrade") % names
    _save_if_changed(question, current_id=new.pk, title=title_of(source, file.language))


def _sync_images(lesson: Lesson, images: dict[str, bytes]) -> bool:
    if {image.name: bytes(image.data) for image in lesson.images.all()} == images:
        return False
    lesson.images.all().delete()
    Image.objects.bulk_create(Image(lesson=lesson, name=n, data=d) for n, d in images.items())
    return True


def _sync_lesson(course: Course, file: lesson_files.Lesson, position: int) -> Iterator[str]:
    names = {"lesson": file.id}
    lesson = course.lessons.filter(slug=file.id).first() or Lesson(course=course, slug=file.id)
    is_new, was_draft = not lesson.pk or lesson.archived, lesson.draft
    edited = _save_if_changed(
        lesson,
        position=position,
        title=file.title.model_dump(),
        summary=file.summary.model_dump() if file.summary else None,
        language=file.language,
        minutes=minutes_to_read(file),
        steps=stored_steps(file),
    )
    edited |= _sync_images(lesson, file.images)
    _save_if_changed(lesson, draft=file.draft, archived=False)
    if is_new:
        yield _("Add the lesson “%(lesson)s”") % names
    elif edited:
        yield _("Edit the text, images or order of the lesson “%(lesson)s”") % names
    if file.draft and (is_new or not was_draft):
        yield _("Keep the lesson “%(lesson)s” from learners, as a draft") % names
    elif was_draft and not file.draft:
        yield _("Open the lesson “%(lesson)s” to learners") % names
    for slug in file.questions:
        yield from _sync_question(lesson, file, slug)


def _archive_removed(course: Course, update: CourseUpdate) -> Iterator[str]:
    for lesson in course.lessons.filter(archived=False).exclude(slug__in=update.lesson_slugs):
        _save_if_changed(lesson, archived=True)
        yield _("Archive the lesson “%(lesson)s”") % {"lesson": lesson.slug}
    untouched = set(update.lesson_slugs) - {file.id for file in update.lessons}
    written = [slug for file in update.lessons for slug in file.questions]
    live = course.questions.filter(archived=False).exclude(lesson__slug__in=untouched)
    for question in live.exclude(slug__in=written):
        _save_if_changed(question, archived=True)
        yield _("Archive the question “%(question)s”, with its answers") % {"question": question}


def _sync(course: Course | None, update: CourseUpdate, author: User | None) -> Iterator[str]:
    names = {"course": update.slug}
    if not course:
        course = Course.objects.create(slug=update.slug, **update.outline)
        course.owners.set([author] if author else [])
        yield _("Add the course “%(course)s”, private to its owners and classes") % names
    elif _save_if_changed(course, **update.outline):
        yield _("Edit the title, summary or sections of the course “%(course)s”") % names
    points = points_by_lesson(course)
    for file in update.lessons:
        yield from _sync_lesson(course, file, update.lesson_slugs.index(file.id))
    yield from _archive_removed(course, update)
    yield from update_course_assignments(course, points, author)


def _store_question_files(update: CourseUpdate) -> None:
    specs = {slug: spec for file in update.lessons for slug, spec in file.questions.items()}
    files = {slug: found for slug, spec in specs.items() if (found := list(files_of([spec])))}
    stored = {row.pk: row for row in store_files(chain.from_iterable(files.values()))}
    for question in Question.live.filter(course__slug=update.slug, slug__in=files):
        question.version.files.add(*(stored[file.sha256] for file in files[question.slug]))


@transaction.atomic
def sync(
    files: Files, *, into: str = "", author: User | None = None, dry_run: bool = False
) -> list[str]:
    """Publishes the files and describes each change.

    An `author` may replace only their own course.
    """
    slug = course_slug(files, into)
    # A new course has no row to lock. On SQLite, the transaction already locks out other writers.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [slug])
    course = Course.objects.select_for_update().filter(slug=slug).first()
    if course and author and not editable_courses(author).filter(pk=course.pk).exists():
        message = _("The course “%(course)s” is not yours. Give yours another id.")
        raise Refused(message % {"course": course.slug})
    update = plan_update(files, into, course)
    changes = list(_sync(course, update, author))
    if not dry_run:
        _refuse_undrawn(update)
        _store_question_files(update)
    if changes:
        # The course was edited, so later starts must not restore the bundled files.
        Course.objects.filter(slug=update.slug).update(bundled=False)
    transaction.set_rollback(dry_run)
    return changes
