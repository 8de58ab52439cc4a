"""Gives each learner a variant of each question that has some, and remembers it."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from kavra_grader.question import QuestionSpec

from ..accounts.models import User
from ..core.exceptions import Refused
from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..submissions.models import LearnerVariant, Submission
from .quotas import reserve_for_row

# Plain SQL, since a whole class runs these as an exam starts.
STORED = """
    SELECT question_id, variant FROM submissions_submission
    WHERE learner_id = %s AND question_id IN ({questions}) AND variant = '' AND NOT as_guest
    UNION SELECT question_id, "key" FROM submissions_learnervariant
    WHERE learner_id = %s AND question_id IN ({questions}) ORDER BY 2
"""
GIVE = """
    INSERT INTO submissions_learnervariant (learner_id, question_id, "key") VALUES {rows}
    ON CONFLICT DO NOTHING RETURNING question_id, "key"
"""


def _keys(question: Question) -> list[str]:
    return template.keys if (template := question.version.template) else [""]


def _rows(statement: str, values: Sequence[int | str]) -> dict[int, str]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return dict(cursor.fetchall())


def _stored(learner: User, questions: list[Question]) -> dict[int, str]:
    """Has "" for someone who answered before the question had variants, and has none yet."""
    listed = ", ".join(f"{question.pk:d}" for question in questions)
    return _rows(STORED.format(questions=listed), [learner.pk, learner.pk])


def _give(learner: User, questions: list[Question], stored: dict[int, str]) -> dict[int, str]:
    """Returns the new keys. Of two requests at once, the first wins."""
    values: list[int | str] = []
    for question in questions:
        keys, old = _keys(question), stored.get(question.pk)
        key = keys[0] if old == "" and question.version.spec_for("") else secrets.choice(keys)
        values += [learner.pk, question.pk, key]
        if old:
            LearnerVariant.objects.filter(learner=learner, question=question, key=old).delete()
    given = _rows(GIVE.format(rows=", ".join(["(%s, %s, %s)"] * len(questions))), values)
    return given if len(given) == len(questions) else _stored(learner, questions)


def variants_of(learner: User | None, questions: Iterable[Question]) -> dict[int, str]:
    """Returns a key by question id. Visitors and guests start with variant 0."""
    questions = list(questions)
    found = {question.pk: _keys(question)[0] for question in questions}
    if not learner or not (varied := [each for each in questions if each.version.template]):
        return found
    stored = _stored(learner, varied)
    lacking = [q for q in varied if not (stored.get(q.pk) and q.version.spec_for(stored[q.pk]))]
    if learner.is_guest:
        return found | {each.pk: stored[each.pk] for each in varied if each not in lacking}
    return found | stored | (_give(learner, lacking, stored) if lacking else {})


def spec_of(question: Question, variant: str) -> QuestionSpec[Any]:
    """Raises Refused if the variant went with an edit since it was looked up."""
    if not (spec := question.version.spec_for(variant)):
        raise Refused(
            _("This question has just been edited. Reload the page; no attempt was used.")
        )
    return spec


def variant_of(learner: User | None, question: Question) -> str:
    return variants_of(learner, [question])[question.pk]


def own_spec(learner: User | None, question: Question) -> QuestionSpec[Any]:
    return spec_of(question, variant_of(learner, question))


def is_same_variant(submission: Submission, question: Question, variant: str) -> bool:
    template = question.version.template
    asked = template.variant(submission.variant) if template else None
    return (asked.key if asked else submission.variant) == variant


def another_variant(question: Question, after: str) -> str:
    """Goes round the pool, so that none comes twice before all have come."""
    keys = _keys(question)
    return keys[(keys.index(after) + 1) % len(keys)] if after in keys else keys[-1]


def review_variant(learner: User | None, question: Question) -> str:
    """Returns the variant after the one that the learner answered last."""
    if not question.version.template:
        return ""
    own = Submission.objects.filter(learner=learner, question=question).order_by("pk")
    last = own.values_list("variant", flat=True).last()
    return another_variant(question, last or _keys(question)[0])


def try_another(policy: LearnerPolicy, question: Question) -> None:
    """Raises Refused or OverQuota."""
    assert policy.learner
    if not question.version.template or not policy.may_try_another(question.lesson_id):
        raise Refused(_("You cannot change this question's numbers now."))
    reserve_for_row(policy.learner)
    key = another_variant(question, variant_of(policy.learner, question))
    LearnerVariant.objects.update_or_create({"key": key}, learner=policy.learner, question=question)
