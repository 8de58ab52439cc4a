"""Gives each learner a variant of each question that has some, and remembers it."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from kavra_grader.question import QuestionSpec

from ..accounts.models import User
from ..core.exceptions import Refused
from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..submissions.models import LearnerVariant, Submission
from .quotas import reserve_for_row


def _keys(question: Question) -> list[str]:
    return template.keys if (template := question.version.template) else [""]


def _stored(learner: User, questions: list[Question]) -> dict[int, str]:
    rows = LearnerVariant.objects.filter(learner=learner, question__in=questions)
    return dict(rows.values_list("question", "key"))


def _give(learner: User, questions: list[Question], stored: dict[int, str]) -> None:
    """Someone who answered before the question had variants keeps its example, if it has one."""
    own = Submission.objects.filter(learner=learner, question__in=questions, as_guest=False)
    answered = set(own.filter(variant="").values_list("question", flat=True))
    new = []
    for question in questions:
        keys, is_kept = _keys(question), question.pk in answered and question.version.spec_for("")
        key = keys[0] if is_kept else secrets.choice(keys)
        if question.pk in stored:
            lost = {"learner": learner, "question": question, "key": stored[question.pk]}
            LearnerVariant.objects.filter(**lost).update(key=key)
        else:
            new.append(LearnerVariant(learner=learner, question=question, key=key))
    # Of two requests at once, the first wins.
    LearnerVariant.objects.bulk_create(new, ignore_conflicts=True)


def variants_of(learner: User | None, questions: Iterable[Question]) -> dict[int, str]:
    """Returns a key by question id. Visitors and guests start with variant 0."""
    questions = list(questions)
    found = {question.pk: _keys(question)[0] for question in questions}
    if not learner or not (varied := [each for each in questions if each.version.template]):
        return found
    stored = _stored(learner, varied)
    lacking = [q for q in varied if q.pk not in stored or not q.version.spec_for(stored[q.pk])]
    if learner.is_guest:
        return found | {each.pk: stored[each.pk] for each in varied if each not in lacking}
    if lacking:
        _give(learner, lacking, stored)
        stored = _stored(learner, varied)
    return found | stored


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
