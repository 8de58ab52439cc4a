"""Copies a class to a new term: its rules and dates, and none of its people or their work."""

from copy import copy
from datetime import date
from typing import TypeVar

from django.db import transaction
from django.db.models import Model

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, Category, Class, new_join_code
from .assignments import record_assignment
from .forms import assignable_lessons
from .new_class import start_class
from .scheduling import move_dates

Row = TypeVar("Row", bound=Model)
SETTINGS = ("course", "time_zone", "joinable", "reveal", "may_give_up", "letter_scale")


def first_day_of(klass: Class) -> date | None:
    dates = klass.assignments.values_list("opens_at", "due_at")
    first = min((moment for pair in dates for moment in pair if moment), default=None)
    return first.astimezone(klass.zone).date() if first else None


def start_copy(old: Class, name: str, by: User) -> Class:
    return start_class(Class(name=name, **{key: getattr(old, key) for key in SETTINGS}), by)


def _duplicate(row: Row, **changes: object) -> Row:
    new = copy(row)
    new.pk, new._state.adding = None, True
    for name, value in changes.items():
        setattr(new, name, value)
    new.save()
    return new


def _copy_assignment(
    old: Assignment, klass: Class, days: int, category: Category | None
) -> Assignment:
    dated = copy(old)
    move_dates(dated, days, klass.zone)
    # Last term's learners know the access code, and a release is for the new term to decide.
    code = new_join_code()[:6] if old.access_code else ""
    unreleased = {"scores_at": None, "keys_at": None, "marks_released": False}
    new = _duplicate(dated, klass=klass, category=category, access_code=code, **unreleased)
    for rubric in old.rubrics.all():
        if rubric.items != rubric.original:
            _duplicate(rubric, assignment=new, revision=0)
    return new


@transaction.atomic
def copy_contents(old: Class, new: Class, days: int, by: User) -> list[Assignment]:
    """Returns the new assignments. Those whose lesson can no longer be assigned are left out."""
    record(by, Action.CLASS_COPIED, klass=new, name=old.name)
    categories = {each.pk: _duplicate(each, klass=new) for each in old.categories.all()}
    for section in old.sections.all():
        _duplicate(section, klass=new)
    for column in old.columns.all():
        # Closing a term releases every column, also those that the teacher held back.
        released = column.released and not old.closed_at
        _duplicate(
            column, klass=new, category=categories.get(column.category_id or 0), released=released
        )
    new.practice_lessons.set(old.practice_lessons.all())
    made = []
    for each in old.assignments.filter(lesson__in=assignable_lessons(old.course, by)):
        made.append(_copy_assignment(each, new, days, categories.get(each.category_id or 0)))
        record_assignment(made[-1], by)
    return made
