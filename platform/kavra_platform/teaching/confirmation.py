"""Shows a teacher what a change would bring with it, and makes the change once they accept.

The change is really made, measured and rolled back, so the preview cannot differ from the result.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..classes.models import Assignment, Class, Enrolment
from ..core.exceptions import Refused
from ..courses.models import Course, Lesson, Question, Reveal
from ..courses.templatetags.lessons import translated
from ..scoring.changes import Changes, Points, changes_between, points_in
from ..scoring.gradebook import Gradebook
from ..scoring.schedule import Schedule
from .exposure import Shared, close_lessons, exposed_in, may_close_lessons, shared_lessons
from .practice_lessons import missing_lessons, release

FIELD = "accepted"


class Repointed(NamedTuple):
    """Points are None where the assignment does not have the question."""

    question: str
    before: float | None
    after: float | None


@dataclass
class Preview:
    to_close: list[Lesson] = field(default_factory=list)
    to_release: list[Lesson] = field(default_factory=list)
    questions: list[Repointed] = field(default_factory=list)
    changes: Changes | None = None
    saw_key: list[Enrolment] = field(default_factory=list)
    """Those who get more time after their deadline has shown them the answers."""
    shared: list[Shared] = field(default_factory=list)
    losing_access: list[Class] = field(default_factory=list)

    @property
    def needs_consent(self) -> bool:
        losses = self.changes and self.changes.losses
        access = self.to_close or self.to_release or self.saw_key or self.shared
        return bool(access or self.questions or losses)

    @property
    def digest(self) -> str:
        """Consent is to this preview, and not to what things have become since."""
        moved = [*self.changes.gains, *self.changes.losses] if self.changes else []
        grades = [(each.enrolment.pk, each.before, each.after) for each in moved]
        seen = (self.to_close, self.to_release, self.questions, self.saw_key, self.shared, grades)
        return hashlib.sha256(repr(seen).encode()).hexdigest()


class Unconfirmed(Exception):
    def __init__(self, preview: Preview) -> None:
        self.preview = preview


def _grades(assignment: Assignment) -> dict[Enrolment, Points]:
    klass = assignment.klass
    learners = klass.enrolments.filter(dropped=False)
    return points_in(assignment, Gradebook(klass, only=[assignment.pk]).rows(learners))


def _shown_the_key(assignment: Assignment) -> set[Enrolment]:
    klass = assignment.klass
    if klass.reveal_in_force != Reveal.DEADLINE:
        return set()
    schedule, learners = (
        Schedule([klass]),
        klass.enrolments.filter(dropped=False).exclude(user=None),
    )
    return {each for each in learners if schedule.of(each)[assignment.lesson_id].phase == "closed"}


def _repointed(before: dict[int, float], after: dict[int, float]) -> list[Repointed]:
    changed = [pk for pk in before | after if before.get(pk) != after.get(pk)]
    slugs = dict(Question.objects.filter(pk__in=changed).values_list("pk", "slug"))
    return [Repointed(slugs[pk], before.get(pk), after.get(pk)) for pk in changed]


def _refuse_to_expose(lessons: list[Lesson], course: Course) -> None:
    message = _(
        "Anyone can read %(lessons)s, so an opening time, an attempt limit or held-back answers "
        "would protect nothing. Ask a site admin or the course's owner (%(owners)s) to make "
        "that private under Authoring."
    )
    titles = ", ".join(f"“{translated(lesson.title)}”" for lesson in lessons)
    raise Refused(message % {"lessons": titles, "owners": ", ".join(map(str, course.owners.all()))})


@contextmanager
def confirmed(
    request: HttpRequest,
    by: User,
    klass: Class,
    assignment: Assignment | None = None,
    *,
    sets_rules: bool = False,
) -> Iterator[None]:
    """For a change to the class, or to one `assignment` of it. Raises Unconfirmed or Refused."""
    with transaction.atomic():
        # Publishing takes this lock too, and must not come between the reading and the writing.
        Course.objects.select_for_update(no_key=True).filter(pk=klass.course_id).exists()
        was_exposed, was_missing = exposed_in([klass]), missing_lessons(klass)
        before = (assignment.points_kept(), _grades(assignment)) if assignment else None
        had_key = _shown_the_key(assignment) if assignment else set()
        was_shared = shared_lessons(klass)
        yield
        preview = Preview()
        if assignment and before:
            preview.questions = _repointed(before[0], assignment.points_kept())
            preview.changes = changes_between(assignment, before[1], _grades(assignment))
            preview.saw_key = sorted(had_key - _shown_the_key(assignment), key=attrgetter("pk"))
        if sets_rules:
            exposed = exposed_in([klass]).items()
            preview.to_close = [a.lesson for a, how in exposed if was_exposed.get(a) != how]
            preview.to_release = [one for one in missing_lessons(klass) if one not in was_missing]
        if preview.to_close and not may_close_lessons(by, klass.course):
            _refuse_to_expose(preview.to_close, klass.course)
        preview.losing_access = close_lessons(preview.to_close, by, klass)
        release(klass, preview.to_release, by)
        preview.shared = [each for each in shared_lessons(klass) if each not in was_shared]
        if preview.needs_consent and request.POST.get(FIELD) != preview.digest:
            raise Unconfirmed(preview)


def with_confirmation(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a class's view that uses `confirmed`. Accepting sends the same form again."""

    @wraps(view)
    def asking(request: HttpRequest, user: User, klass: Class, **rest: Any) -> HttpResponse:
        try:
            return view(request, user, klass, **rest)
        except Unconfirmed as unconfirmed:
            own = (FIELD, "csrfmiddlewaretoken")
            context = {
                "klass": klass,
                "preview": unconfirmed.preview,
                "is_stale": FIELD in request.POST,
                "fields": [
                    (name, value)
                    for name, values in request.POST.lists()
                    for value in values
                    if name not in own
                ],
            }
            return render(request, "teaching/confirm.html", context)

    return asking
