"""Previews the side effects of a teacher's change, and applies it once they confirm.

The change is made, measured and rolled back, so the preview cannot differ from the result.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from operator import attrgetter
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..classes.models import Assignment, Class, Enrolment, Worth
from ..core.exceptions import Refused
from ..courses.models import Course, Lesson, Question, Reveal
from ..courses.templatetags.lessons import translated
from ..notifications.grade_changes import Cause, notifying
from ..policy.exams import keys_are_out
from ..scoring.changes import Points, changes_between, points_in
from ..scoring.gradebook import Gradebook
from ..scoring.schedule import Schedule
from .exposure import (
    SharedLesson,
    exam_clashes,
    exposed_assignments,
    make_lessons_private,
    may_make_lessons_private,
    shared_lessons,
)
from .practice_lessons import missing_library_lessons, release
from .preview import PointsChange, Preview

DIGEST_FIELD = "accepted"
Exposed = dict[Assignment, tuple[object, ...]]


class ConfirmationNeeded(Exception):
    def __init__(self, preview: Preview) -> None:
        self.preview = preview


def _grades(
    klass: Class, assignments: Sequence[Assignment]
) -> dict[Assignment, dict[Enrolment, Points]]:
    if not assignments:
        return {}
    book = Gradebook(klass, only=[each.pk for each in assignments])
    rows = list(book.rows(book.learners()))
    return {each: points_in(each, rows) for each in assignments}


def _learners_shown_answers(assignment: Assignment) -> set[Enrolment]:
    klass = assignment.klass
    if assignment.is_exam:
        is_out = keys_are_out(Assignment.with_removed.get(pk=assignment.pk))
        return set(klass.enrolments.filter(dropped=False).exclude(user=None)) if is_out else set()
    if klass.reveal_in_force != Reveal.DEADLINE:
        return set()
    schedule, learners = (
        Schedule([klass]),
        klass.enrolments.filter(dropped=False).exclude(user=None),
    )
    return {each for each in learners if schedule.of(each)[assignment.lesson_id].phase == "closed"}


def _points_changes(before: dict[int, Worth], after: dict[int, Worth]) -> list[PointsChange]:
    changed = [pk for pk in before | after if before.get(pk) != after.get(pk)]
    old, new = ({pk: worth.points for pk, worth in side.items()} for side in (before, after))
    questions = Question.objects.in_bulk(changed)
    return [PointsChange(questions[pk], old.get(pk), new.get(pk)) for pk in changed]


def _refuse_to_expose(lessons: list[Lesson], course: Course) -> None:
    message = _(
        "Anyone can read %(lessons)s, so an opening time, an attempt limit or held-back answers "
        "would protect nothing. Ask a site admin or the course's owner (%(owners)s) to make "
        "that private under Authoring."
    )
    titles = ", ".join(f"“{translated(lesson.title)}”" for lesson in lessons)
    raise Refused(message % {"lessons": titles, "owners": ", ".join(map(str, course.owners.all()))})


def _refuse_clash(clash: SharedLesson) -> None:
    message = _(
        "“%(lesson)s” cannot be an exam in “%(exam)s” while it is an open assignment in "
        "“%(other)s”, where anyone could read it."
    )
    names = {"exam": clash.protected_in, "other": clash.open_in}
    raise Refused(message % {"lesson": translated(clash.lesson.title), **names})


def _close_and_release(
    preview: Preview, by: User, klass: Class, was_exposed: Exposed, was_missing: list[Lesson]
) -> None:
    exposed = exposed_assignments([klass]).items()
    preview.to_make_private = [a.lesson for a, how in exposed if was_exposed.get(a) != how]
    preview.to_release = [one for one in missing_library_lessons(klass) if one not in was_missing]
    if preview.to_make_private and not may_make_lessons_private(by, klass.course):
        _refuse_to_expose(preview.to_make_private, klass.course)
    preview.losing_access = make_lessons_private(preview.to_make_private, by, klass)
    release(klass, preview.to_release, by)


@contextmanager
def _measuring(preview: Preview, klass: Class, assignments: Sequence[Assignment]) -> Iterator[None]:
    """Notes what the wrapped change does to these assignments' questions, grades and keys."""
    points, grades = [each.assigned_points() for each in assignments], _grades(klass, assignments)
    had_answers = [_learners_shown_answers(each) for each in assignments]
    yield
    after, saw_answers = _grades(klass, assignments), set()
    for each, old, shown in zip(assignments, points, had_answers, strict=True):
        preview.questions += _points_changes(old, each.assigned_points())
        changes = changes_between(each, grades[each], after[each])
        if changes.gains or changes.losses or len(assignments) == 1:
            preview.changes.append(changes)
        saw_answers |= shown - _learners_shown_answers(each)
    preview.saw_answers = sorted(saw_answers, key=attrgetter("pk"))


@contextmanager
def require_confirmation(
    request: HttpRequest,
    by: User,
    klass: Class,
    *assignments: Assignment,
    sets_rules: bool = False,
    cause: Cause = Cause.RULES,
) -> Iterator[Preview]:
    """Wraps a change to the class or to some assignments, and rolls it back unless confirmed.

    A change without side effects needs no confirmation, unless it adds to the preview that it is
    given. Raises ConfirmationNeeded or Refused.
    """
    with transaction.atomic():
        # Publishing takes the same lock, so it cannot run between the reads and writes below.
        Course.objects.select_for_update(no_key=True).filter(pk=klass.course_id).exists()
        was_exposed, was_missing = exposed_assignments([klass]), missing_library_lessons(klass)
        was_shared, clashes, preview = (
            shared_lessons(klass),
            exam_clashes(klass.course_id),
            Preview(),
        )
        with notifying(klass, cause, assignments), _measuring(preview, klass, assignments):
            yield preview
        if new_clashes := exam_clashes(klass.course_id) - clashes:
            _refuse_clash(new_clashes.pop())
        if sets_rules:
            _close_and_release(preview, by, klass, was_exposed, was_missing)
        preview.shared = [each for each in shared_lessons(klass) if each not in was_shared]
        if preview.needs_confirmation and request.POST.get(DIGEST_FIELD) != preview.digest:
            raise ConfirmationNeeded(preview)


def confirmation_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes a class's view show the confirmation page, which posts the same form again."""

    @wraps(view)
    def wrapper(request: HttpRequest, user: User, klass: Class, **rest: Any) -> HttpResponse:
        try:
            return view(request, user, klass, **rest)
        except ConfirmationNeeded as unconfirmed:
            internal = (DIGEST_FIELD, "csrfmiddlewaretoken")
            context = {
                "klass": klass,
                "preview": unconfirmed.preview,
                "is_stale": DIGEST_FIELD in request.POST,
                "fields": [
                    (name, value)
                    for name, values in request.POST.lists()
                    for value in values
                    if name not in internal
                ],
            }
            return render(request, "teaching/confirm.html", context)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)

    return wrapper
