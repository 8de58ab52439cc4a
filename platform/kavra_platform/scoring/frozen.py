"""Writes a row's marks as JSON when a term is closed, and reads them again.

What is stored here must stay readable, so give any new field a default.
"""

from collections.abc import Mapping
from dataclasses import astuple
from datetime import datetime
from typing import Any

from .grades import GradeItem
from .marks import Answer, ManualScore, Mark, Reason
from .rows import Row


def _mark_as_json(mark: Mark) -> list[Any]:
    answer = mark.answer and [mark.answer.id, mark.answer.received_at.isoformat()]
    return [mark.score, mark.reason, mark.attempts, answer, mark.late, mark.from_rubric]


def as_json(row: Row) -> dict[str, Any]:
    return {
        str(grade.rules.assignment.pk): [
            [astuple(item), mark and _mark_as_json(mark)] for item, mark in grade.marks
        ]
        for grade in row.grades
    }


def _mark_from(stored: list[Any], by_hand: ManualScore | None) -> Mark:
    score, reason, attempts, sent, late, from_rubric = stored
    answer = sent and Answer(sent[0], datetime.fromisoformat(sent[1]), None)
    # A note is not frozen, so that erasing a person reaches it.
    note = by_hand.note if by_hand and reason == Reason.BY_HAND else ""
    return Mark(score, Reason(reason), attempts, answer, late, note, from_rubric=from_rubric)


def marks_from(
    stored: list[Any], by_hand: Mapping[int, ManualScore]
) -> list[tuple[GradeItem, Mark | None]]:
    return [
        (GradeItem(*item), mark and _mark_from(mark, by_hand.get(item[0]))) for item, mark in stored
    ]
