"""Reads and stores the scores of work that was done elsewhere."""

import re
from collections.abc import Mapping
from enum import Enum

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.models import Entry
from ..classes.models import Column, ColumnScore, Enrolment
from ..core.text import normalized
from ..notifications.grade_changes import Cause, notifying
from ..roster.reading.problems import quoted
from ..scoring.grades import rounded
from ..scoring.templatetags.grades import points


class Empty(Enum):
    CELL = "empty"


Score = float | None | Empty
"""None means excused."""
EXCUSED = ("ex", "excused", "muaf")
# A score may hold some bonus, but 855 out of 100 is a slip.
BONUS_FACTOR = 1.5
NUMBER = re.compile(r"(?:[0-9]{1,6}(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-][0-9]{1,2})?")


def as_typed(score: Score) -> str:
    return "" if isinstance(score, Empty) else "EX" if score is None else points(score)


def parse_score(cell: str | float, column: Column) -> Score:
    """Takes a dot or a comma as the decimal mark. Raises ValidationError."""
    if isinstance(cell, str):
        if not cell.strip("-–— "):
            return Empty.CELL
        if normalized(cell) in EXCUSED:
            return None
        if not NUMBER.fullmatch(cell):
            message = _(
                "%(value)s is not a score. Give a number, or EX for someone who is excused."
            )
            raise ValidationError(message % {"value": quoted(cell)})
        cell = float(cell.replace(",", "."))
    if not 0 <= cell <= BONUS_FACTOR * column.points:
        message = _("%(value)s does not fit a column that is out of %(points)s.")
        raise ValidationError(message % {"value": points(cell), "points": points(column.points)})
    return rounded(cell)


def set_scores(column: Column, changes: Mapping[Enrolment, Score], by: User) -> None:
    klass = column.klass
    with notifying(klass, Cause.COLUMN, learners=[each.user_id or 0 for each in changes]):
        klass.lock()
        column.scores.filter(enrolment__in=changes).delete()
        ColumnScore.objects.bulk_create(
            ColumnScore(column=column, enrolment=enrolment, points=score)
            for enrolment, score in changes.items()
            if not isinstance(score, Empty)
        )
        # Without the score, since a learner can download their entries while the column is hidden.
        alike = {
            "by": by,
            "klass": klass,
            "action": Action.COLUMN_SCORE_SET,
            "values": {"column": column.name},
        }
        Entry.objects.bulk_create(Entry(user_id=e.user_id, enrolment=e, **alike) for e in changes)
