"""What learners answered to one question, and in how many attempts."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from django.utils.translation import get_language

from ..courses.models import Question
from ..submissions.models import Submission
from .analysis import Analysis, Table

MAX_ATTEMPTS = 5


@dataclass(frozen=True)
class Pick:
    """How many chose an option at their first attempt: of all, and of the strong."""

    text: str
    right: bool
    learners: int
    strong: int


def picks(analysis: Analysis, question: Question) -> list[Pick]:
    if not (options := question.version.spec.picks(get_language())):
        return []
    firsts = analysis.firsts([question.pk])[question.pk]
    samples = dict(firsts[["behaviour", "submission"]].tolist())
    alike = Submission.objects.filter(pk__in=samples.values(), version__type=question.version.type)
    answers = dict(alike.values_list("pk", "answer"))

    def count(some: Table) -> Counter[str]:
        behaviours = some["behaviour"].tolist()
        return Counter(key for each in behaviours for key in answers.get(samples[each], ()))

    is_strong = np.isin(firsts["learner"], analysis.strongest(question.pk)["learner"])
    everyone, strong = count(firsts), count(firsts[is_strong])
    return [Pick(text, right, everyone[key], strong[key]) for key, text, right in options]


def attempts_needed(efforts: Table) -> list[tuple[str, int]]:
    """How many solved it at each attempt."""
    counts = Counter(efforts["attempts"][efforts["solved"]].clip(max=MAX_ATTEMPTS).tolist())
    return [(f"{n}{'+' * (n == MAX_ATTEMPTS)}", counts[n]) for n in range(1, MAX_ATTEMPTS + 1)]


def described(submission: Submission) -> str:
    """As Markdown, by the version that it answered."""
    return submission.version.spec.describe(submission.answer, get_language())
