"""Finds the known mistake that an answer behaves like. If several fit, it names none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...compare.grid import BOOLEAN, REAL, Grid
from .mistakes import Mistake
from .observation import Observation

# The evidence that names a mistake: one real number, two whole numbers or six booleans.
ENOUGH = 6


@dataclass(frozen=True)
class ObservedMistake:
    """A known mistake, with its observations in all runs."""

    mistake: Mistake
    by_author: bool
    behaviour: list[Observation]


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _weight(leaf: Any) -> int:
    """Scores how unlikely it is that an unrelated answer gives this value too."""
    if isinstance(leaf, float):
        return ENOUGH if math.isfinite(leaf) and leaf else 0
    if not isinstance(leaf, Grid):
        return 1 if isinstance(leaf, bool | None) else ENOUGH // 2
    known = ~np.isnan(leaf.values)
    if not leaf.from_tuple and known.sum() > 1 and len(np.unique(leaf.values[known])) == 1:
        return 0
    kinds = leaf.kinds[known]
    return int(np.select([kinds == REAL, kinds == BOOLEAN], [ENOUGH, 1], ENOUGH // 2).sum())


def _evidence(wanted: Observation, got: Observation) -> int:
    """Adds up the weights of the wrong parts of a result."""
    right, parts = list(_leaves(wanted.value)), list(_leaves(got.value))
    if len(right) == len(parts):
        pairs = zip(right, parts, strict=True)
        parts = [part for one, part in pairs if not wanted.compare.same(one, part)]
    return sum(map(_weight, parts))


def worth_keeping(observed: ObservedMistake, expected: Sequence[Observation]) -> bool:
    """Says whether the mistake fails in a way by which it can be recognised."""
    pairs = list(zip(expected, observed.behaviour, strict=True))
    wrong = [(wanted, got) for wanted, got in pairs if not wanted.accepts(got)]
    if observed.by_author or not wrong:
        return bool(wrong)
    values = [(wanted, got) for wanted, got in wrong if not got.error]
    # A crash, NaN everywhere or a lone `False` has too many causes to point at this one.
    if sum(_evidence(wanted, got) for wanted, got in values) >= ENOUGH:
        return True
    if observed.mistake.symptom == "nan":
        seen = (leaf for _, got in pairs if not got.error for leaf in _leaves(got.value))
        return bool(values) and sum(map(_weight, seen)) >= ENOUGH
    return observed.mistake.symptom == "crash" and len(wrong) < len(pairs)


def behaves_like(observed: ObservedMistake, answer: Sequence[Observation]) -> bool:
    """Compares as many observations as `answer` has."""
    # With no wrong value to go by, the type of an exception is too little.
    by_crash = observed.mistake.symptom == "crash" or all(seen.error for seen in observed.behaviour)

    def alike(known: Observation, got: Observation) -> bool:
        if known.error and got.error:
            if by_crash:
                return known.error == got.error
            # A derived mistake is known by its values; how it crashes depends on the style.
            return known.error[0] == got.error[0] or not observed.by_author
        if known.changed != got.changed and not observed.by_author:
            # Modifying an argument as well is a fault of its own, and is reported apart.
            got = replace(got, changed=known.changed)
        if known.accepted and got.accepted:
            return known.changed == got.changed
        if known.distribution and got.samples:
            return not known.distribution.differences(got.samples, len(observed.behaviour))
        if known.accepted is not None and got.accepted not in (None, known.accepted):
            return False
        return known.equals(got)

    return all(map(alike, observed.behaviour, answer))


def diagnose(
    observed_mistakes: Sequence[ObservedMistake], answer: Sequence[Observation]
) -> Mistake | None:
    fitting = [observed for observed in observed_mistakes if behaves_like(observed, answer)]
    fitting = [observed for observed in fitting if observed.by_author] or fitting
    return fitting[0].mistake if len({observed.mistake.id for observed in fitting}) == 1 else None
