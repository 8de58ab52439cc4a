"""Previews the side effects of a teacher's change, and applies it once they confirm.

The change is made, measured and rolled back, so the preview cannot differ from the result.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from operator import attrgetter
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..classes.models import Assignment, Class, Enrolment
from ..core.exceptions import Refused
from ..courses.models import Course, Lesson, Question, Reveal
from ..courses.templatetags.lessons import translated
from ..policy.exams import keys_are_out
from ..scoring.changes import Changes, Points, changes_between, points_in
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

DIGEST_FIELD = "accepted"


class PointsChange(NamedTuple):
    """A question's points before and after. None means that it is not in the assignment."""

    question: str
    before: float | None
    after: float | None


@dataclass
class Preview:
    """The side effects of a change, which the teacher must confirm."""

    to_make_private: list[Lesson] = field(default_factory=list)
    to_release: list[Lesson] = field(default_factory=list)
    questions: list[PointsChange] = field(default_factory=list)
    changes: Changes | None = None
    saw_answers: list[Enrolment] = field(default_factory=list)
    """The learners who get more time although they could already see the answers."""
    shared: list[SharedLesson] = field(default_factory=list)
    losing_access: list[Class] = field(default_factory=list)

    @property
    def needs_confirmation(self) -> bool:
        losses = self.changes and self.changes.losses
        access = self.to_make_private or self.to_release or self.saw_answers or self.shared
        return bool(access or self.questions or losses)

    @property
    def digest(self) -> str:
        """Identifies this preview, so that a confirmation lapses if the side effects change."""
        moved = [*self.changes.gains, *self.changes.losses] if self.changes else []
        grades = [(each.enrolment.pk, each.before, each.after) for each in moved]
        seen = (
            self.to_make_private,
            self.to_release,
            self.questions,
            self.saw_answers,
            self.shared,
            grades,
        )
        return hashlib.sha256(repr(seen).encode()).hexdigest()


class ConfirmationNeeded(Exception):
    def __init__(self, preview: Preview) -> None:
        self.preview = preview


def _grades(assignment: Assignment) -> dict[Enrolment, Points]:
    klass = assignment.klass
    learners = klass.enrolments.filter(dropped=False)
    return points_in(assignment, Gradebook(klass, only=[assignment.pk]).rows(learners))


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


def _points_changes(before: dict[int, float], after: dict[int, float]) -> list[PointsChange]:
    changed = [pk for pk in before | after if before.get(pk) != after.get(pk)]
    slugs = dict(Question.objects.filter(pk__in=changed).values_list("pk", "slug"))
    return [PointsChange(slugs[pk], before.get(pk), after.get(pk)) for pk in changed]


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


@contextmanager
def require_confirmation(
    request: HttpRequest,
    by: User,
    klass: Class,
    assignment: Assignment | None = None,
    *,
    sets_rules: bool = False,
) -> Iterator[None]:
    """Wraps a change to the class or to one `assignment`, and rolls it back unless confirmed.

    A change without side effects needs no confirmation. Raises ConfirmationNeeded or Refused.
    """
    with transaction.atomic():
        # Publishing takes the same lock, so it cannot run between the reads and writes below.
        Course.objects.select_for_update(no_key=True).filter(pk=klass.course_id).exists()
        was_exposed, was_missing = exposed_assignments([klass]), missing_library_lessons(klass)
        before = (assignment.assigned_points(), _grades(assignment)) if assignment else None
        had_answers = _learners_shown_answers(assignment) if assignment else set()
        was_shared, clashes = shared_lessons(klass), exam_clashes(klass.course_id)
        yield
        if new_clashes := exam_clashes(klass.course_id) - clashes:
            _refuse_clash(new_clashes.pop())
        preview = Preview()
        if assignment and before:
            preview.questions = _points_changes(before[0], assignment.assigned_points())
            preview.changes = changes_between(assignment, before[1], _grades(assignment))
            preview.saw_answers = sorted(
                had_answers - _learners_shown_answers(assignment), key=attrgetter("pk")
            )
        if sets_rules:
            exposed = exposed_assignments([klass]).items()
            preview.to_make_private = [
                a.lesson for a, protection in exposed if was_exposed.get(a) != protection
            ]
            preview.to_release = [
                one for one in missing_library_lessons(klass) if one not in was_missing
            ]
        if preview.to_make_private and not may_make_lessons_private(by, klass.course):
            _refuse_to_expose(preview.to_make_private, klass.course)
        preview.losing_access = make_lessons_private(preview.to_make_private, by, klass)
        release(klass, preview.to_release, by)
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
