"""Compares learners' grades before and after a change, and tells those whose grade it moved.

It compares what each learner may see, so nothing that is withheld gets out.
"""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse

from ..classes.models import Assignment, Class
from ..courses.models import Question
from ..scoring.changes import Points
from ..scoring.final import State
from ..scoring.gradebook import Gradebook
from ..scoring.rows import Row
from .models import Cause, Notification
from .notify import send

__all__ = ["Cause", "grades_changed", "notifying", "notifying_about_question"]

# Sent with `klass` and `learners`, in the transaction of a change that may have moved grades.
grades_changed = Signal()

FINAL = "final"
Seen = dict[tuple[int, str], tuple[Any, tuple[Any, ...]]]
"""By learner and heading: the title, and the grade."""


def _columns_of(row: Row) -> Iterator[tuple[str, Any, Points]]:
    for entry in row.entries[len(row.grades) :]:
        if entry.state in (State.GRADED, State.EXCUSED):
            state = str(entry.state) if entry.state is State.EXCUSED else ""
            yield (
                entry.heading.key,
                entry.heading.title,
                Points(entry.earned, entry.heading.points, state),
            )


def _seen(
    klass: int, only: Collection[int] | None, learners: Collection[int] | None, *, whole: bool
) -> Seen:
    book, found = Gradebook(Class.objects.get(pk=klass), only), Seen()
    enrolments = book.klass.enrolments.filter(dropped=False, user__isnull=False)
    enrolments = enrolments if learners is None else enrolments.filter(user__in=learners)
    for row in (each.as_released() for each in book.rows(enrolments)):
        user = row.enrolment.user_id or 0
        for grade in row.grades:
            if not grade.is_withheld and (grade.earned_so_far is not None or grade.is_excused):
                assignment = grade.rules.assignment
                found[user, f"a{assignment.pk}"] = assignment.lesson.title, Points.of(grade)
        if whole:
            found |= {(user, key): (title, points) for key, title, points in _columns_of(row)}
            found[user, FINAL] = "", (row.final.percent, row.final.letter, row.final.is_waiting)
    return found


def _differences(before: Seen, after: Seen) -> Iterator[tuple[int, str, dict[str, Any]]]:
    told = set()
    for user, key in sorted(before | after):
        title, known = after.get((user, key)) or before[user, key]
        nothing = (None, "", False) if key == FINAL else Points(None, known[1])
        old, new = (
            side[user, key][1] if (user, key) in side else nothing for side in (before, after)
        )
        still_waits = old[2] == new[2] and bool(new[2])
        # The final grade sorts last, and is news only if nothing else explains its change.
        if old != new and not still_waits and not (key == FINAL and user in told):
            told.add(user)
            kind = Notification.Kind.FINAL if key == FINAL else Notification.Kind.GRADE
            yield user, kind, {"title": title, "before": old, "after": new}


@contextmanager
def notifying(
    klass: Class,
    cause: Cause,
    assignments: Collection[Assignment] | None = None,
    *,
    learners: Collection[int] | None = None,
    reason: str = "",
) -> Iterator[None]:
    """Wraps a change in a transaction. Without `assignments`, it watches every grade."""
    only = None if assignments is None else [each.pk for each in assignments]
    with transaction.atomic():
        if only == [] or (learners is not None and not any(learners)):
            yield
            return
        before = _seen(klass.pk, only, learners, whole=only is None)
        yield
        grades_changed.send(Class, klass=klass, learners=learners)
        after = _seen(klass.pk, only, learners, whole=only is None)
        alike = {"klass": klass, "cause": cause, "text": reason}
        path = reverse("own_grades", args=[klass.slug])
        send(
            Notification(user_id=user, kind=kind, values=values, path=path, **alike)
            for user, kind, values in _differences(before, after)
        )


@contextmanager
def notifying_about_question(
    question: Question, cause: Cause, *, learners: Collection[int] | None = None, reason: str = ""
) -> Iterator[None]:
    """Like `notifying`, in every class that counts the question."""
    counting = Assignment.objects.filter(questions__question=question, klass__closed_at=None)
    with transaction.atomic(), ExitStack() as stack:
        for each in counting.select_related("klass"):
            stack.enter_context(
                notifying(each.klass, cause, [each], learners=learners, reason=reason)
            )
        yield
