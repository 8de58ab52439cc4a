"""Loads and changes a class's copy of a rubric."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from kavra_grader.text import Text

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import AssignmentQuestion
from ..core.exceptions import Refused
from ..courses.templatetags.lessons import plain
from ..rubrics.models import Rubric, RubricMark
from ..scoring.templatetags.grades import points
from ..submissions.models import Submission

Item = dict[str, Any]
# One key for each item. C is for comments, and a Turkish keyboard has two kinds of I.
KEYS = "1234567890abdefghjkl"


class ShownItem(NamedTuple):
    id: str
    key: str
    text: Text
    points: float
    is_ticked: bool


def authors_items(asked: AssignmentQuestion) -> list[Item]:
    """A closed assignment keeps its points, so this is the latest rubric that fits them."""
    versions = asked.question.versions.filter(rubric_share__gt=0).order_by("-pk")
    fitting = versions.filter(points=asked.points, rubric_share=asked.rubric_share)
    version = fitting.first() or versions[0]
    return [item.model_dump() for item in version.spec.rubric_items()]


def rubric_of(asked: AssignmentQuestion) -> Rubric:
    """Returns the class's copy, or an unsaved one if it has none yet."""
    whose = {"assignment": asked.assignment, "question": asked.question}
    if stored := Rubric.objects.filter(**whose).first():
        return stored
    items = authors_items(asked)
    return Rubric(**whose, items=items, original=items)


def locked_rubric(asked: AssignmentQuestion) -> Rubric:
    """Marks and edits of one rubric take turns here. Call it in a transaction."""
    known = rubric_of(asked)
    defaults = {"items": known.items, "original": known.original}
    return Rubric.objects.select_for_update().get_or_create(
        defaults, assignment=asked.assignment, question=asked.question
    )[0]


def shown_items(rubric: Rubric, answer: Submission, ticked: Collection[str]) -> list[ShownItem]:
    """In a question with variants, an item that nobody edited has the numbers of that answer."""
    own = {item.id: item.text for item in answer.spec.rubric_items()} if answer.variant else {}
    return [
        ShownItem(
            item["id"],
            key,
            (not item.get("edited") and own.get(item["id"])) or Text(item["text"]),
            item["points"],
            item["id"] in ticked,
        )
        for key, item in zip(KEYS, rubric.items, strict=False)
    ]


def _describe(old: Item | None, new: Item | None, marked: int) -> str:
    words = {
        "text": plain((new or old or {})["text"]),
        "before": old and points(old["points"]),
        "after": new and points(new["points"]),
        "count": marked,
    }
    if not old:
        return _("“%(text)s” is new, with points: %(after)s.") % words
    if not new:
        return _("“%(text)s” is removed. Answers marked with it: %(count)s.") % words
    if old["points"] == new["points"]:
        return _("“%(text)s” has new words. Answers marked with it: %(count)s.") % words
    return (
        _("“%(text)s” goes from %(before)s to %(after)s points. Answers marked with it: %(count)s.")
        % words
    )


@transaction.atomic
def change_rubric(
    asked: AssignmentQuestion,
    items: list[Item],
    by: User,
    *,
    revision: int,
    is_authors: bool = False,
) -> list[str]:
    """Scores every mark again, and returns a sentence for each change. Raises Refused."""
    rubric = locked_rubric(asked)
    if rubric.revision != revision:
        raise Refused(_("Someone else has just changed this rubric. Nothing was saved."))
    old, new = ({item["id"]: item for item in side} for side in (rubric.items, items))
    if old == new and (not is_authors or rubric.original == items):
        return []
    rubric.items, rubric.original = items, items if is_authors else rubric.original
    rubric.revision += 1
    rubric.save()
    marks = list(rubric.marks.all())
    notes = [
        _describe(old.get(name), new.get(name), sum(name in mark.ticked for mark in marks))
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    for mark in marks:
        mark.ticked = [name for name in mark.ticked if name in new]
        mark.score = rubric.score_of(mark.ticked)
    RubricMark.objects.bulk_update(marks, ["ticked", "score"], batch_size=500)
    record(by, Action.RUBRIC_CHANGED, klass=asked.assignment.klass, question=asked.question.slug)
    possible = round(sum(max(item["points"], 0) for item in items), 9)
    if possible != rubric.out_of:
        message = _("The items add up to %(possible)s, while a full mark is %(full)s.")
        notes.append(message % {"possible": points(possible), "full": points(rubric.out_of)})
    return notes
