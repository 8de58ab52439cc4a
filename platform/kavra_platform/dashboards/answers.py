"""What learners answered to one question, and in how many attempts."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from django.utils.translation import get_language

from ..courses.models import Question
from ..submissions.models import Submission
from .item_analysis import ItemAnalysis, Table

MAX_ATTEMPTS = 5


@dataclass(frozen=True)
class OptionCount:
    """How many learners, and how many strong learners, chose an option at their first attempt."""

    text: str
    right: bool
    learners: int
    strong: int


def _as_in_first_variant(question: Question, variant: str, chosen: list[str]) -> list[str]:
    """Options are pooled by their position, since their texts differ between variants."""
    first = question.version.spec
    own = question.version.spec_for(variant) or first
    pairs = zip(own.option_list(get_language()), first.option_list(get_language()), strict=False)
    return [key for (theirs, *_), (key, *_) in pairs if theirs in chosen]


def option_counts(analysis: ItemAnalysis, question: Question) -> list[OptionCount]:
    if not (options := question.version.spec.option_list(get_language())):
        return []
    first_attempts = analysis.first_attempts([question.pk])[question.pk]
    samples = dict(first_attempts[["behaviour", "submission"]].tolist())
    alike = Submission.objects.filter(pk__in=samples.values(), version__type=question.version.type)
    answers = {
        pk: _as_in_first_variant(question, variant, answer)
        for pk, variant, answer in alike.values_list("pk", "variant", "answer")
    }

    def count(some: Table) -> Counter[str]:
        behaviours = some["behaviour"].tolist()
        return Counter(key for each in behaviours for key in answers.get(samples[each], ()))

    is_strong = np.isin(first_attempts["learner"], analysis.strongest(question.pk)["learner"])
    everyone, strong = count(first_attempts), count(first_attempts[is_strong])
    return [OptionCount(text, right, everyone[key], strong[key]) for key, text, right in options]


def attempts_needed(responses: Table) -> list[tuple[str, int]]:
    """Counts the learners who solved the question at each attempt."""
    counts = Counter(responses["attempts"][responses["solved"]].clip(max=MAX_ATTEMPTS).tolist())
    return [(f"{n}{'+' * (n == MAX_ATTEMPTS)}", counts[n]) for n in range(1, MAX_ATTEMPTS + 1)]


def describe_answer(submission: Submission) -> str:
    """Returns the answer as Markdown, using the version of the question that it answered."""
    return submission.spec.describe(submission.answer, get_language())
