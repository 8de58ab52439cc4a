"""How each variant of a question fares, and whether one is much harder than the rest."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, lgamma

from kavra_grader.variants.writing import as_python

from ..courses.models import Question, QuestionVersion
from .item_analysis import SERIES
from .scope import Scope

MIN_LEARNERS, MIN_GAP, FALSE_ALARMS = 4, 0.3, 0.05
FIRST_TRIES = f"""
    SELECT e.question_id, s.variant, COUNT(*), COUNT(CASE WHEN first_right_id = first_id THEN 1 END)
    FROM ({SERIES}) e JOIN submissions_submission s ON s.id = first_id
    WHERE s.variant <> '' GROUP BY 1, 2
"""
Counts = dict[str, tuple[int, int]]
"""By variant: how many learners tried it, and how many were right at their first try."""


@dataclass(frozen=True)
class VariantRow:
    number: int
    key: str
    values: str
    learners: int = 0
    right: int = 0
    is_much_harder: bool = False


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _chance_of_so_few(tried: int, right: int, all_tried: int, all_right: int) -> float:
    """Fisher's exact test, one-sided."""
    all_wrong, whole = all_tried - all_right, _log_choose(all_tried, tried)
    return sum(
        exp(_log_choose(all_right, k) + _log_choose(all_wrong, tried - k) - whole)
        for k in range(max(tried - all_wrong, 0), right + 1)
    )


def much_harder(counts: Counts) -> set[str]:
    """Among many variants one always looks hard, so the test is stricter the more there are."""
    all_tried, all_right = (sum(each[at] for each in counts.values()) for at in (0, 1))
    judged = {key: pair for key, pair in counts.items() if MIN_LEARNERS <= pair[0] < all_tried}
    return {
        key
        for key, (tried, right) in judged.items()
        if (all_right - right) / (all_tried - tried) - right / tried >= MIN_GAP
        and _chance_of_so_few(tried, right, all_tried, all_right) < FALSE_ALARMS / len(judged)
    }


def first_tries(scope: Scope, questions: Iterable[int]) -> dict[int, Counts]:
    found: defaultdict[int, Counts] = defaultdict(dict)
    for question, variant, tried, right in scope.rows(FIRST_TRIES, questions):
        found[question][variant] = tried, right
    return found


def with_a_hard_variant(scope: Scope) -> set[int]:
    varied = Question.objects.filter(pk__in=scope.questions, current__source__contains='"_pool"')
    counts = first_tries(scope, varied.values_list("pk", flat=True))
    return {question for question, own in counts.items() if much_harder(own)}


def variant_rows(version: QuestionVersion, counts: Counts) -> list[VariantRow]:
    harder = much_harder(counts)
    return [
        VariantRow(
            number,
            variant.key,
            ", ".join(f"{name} = {as_python(value)}" for name, value in variant.values.items()),
            *counts.get(variant.key, (0, 0)),
            is_much_harder=variant.key in harder,
        )
        for number, variant in enumerate(version.template.pool if version.template else ())
    ]


def variant_row_of(version: QuestionVersion, key: str) -> VariantRow | None:
    return next((row for row in variant_rows(version, {}) if row.key == key), None)
