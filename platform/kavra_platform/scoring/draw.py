"""Draws k of an assignment's n questions for each learner, at equal points.

The draw is a hash, so it needs no storage. Removing a question changes it only for those who had
that question, and a question that is added after the opening only fills such gaps.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ..classes.models import Assignment
from .grades import GradeItem, total

Items = Sequence[tuple[GradeItem, bool]]
"""All of an assignment's questions in order, each with whether it is void."""


def points_of(assignment: Assignment, items: Items) -> float:
    """Returns what the assignment is worth, which is the same for every learner."""
    counted = [item.points for item, is_void in items if not is_void]
    if not assignment.draw or not counted:
        return total(counted)
    return total([min(assignment.draw, len(counted)) * fmean(counted)])


def drawn_for(assignment: Assignment, learner: int | None, items: Items) -> Items:
    """A void question stays in the draw, and the learner's others share its points."""
    if not assignment.draw:
        return items

    def rank(entry: tuple[GradeItem, bool]) -> tuple[int, bytes]:
        item = entry[0]
        return item.batch, hashlib.sha256(f"{assignment.pk} {learner} {item.pk}".encode()).digest()

    drawn = sorted(sorted(items, key=rank)[: assignment.draw], key=lambda entry: entry[0].position)
    each = points_of(assignment, items) / max(sum(not is_void for _, is_void in drawn), 1)
    return [
        (replace(item, points=each, position=position), is_void)
        for position, (item, is_void) in enumerate(drawn)
    ]
