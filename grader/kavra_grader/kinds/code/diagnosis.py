"""Names the known wrong program that an answer behaves like. In doubt it names none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...compare.grid import Grid
from ...compare.output import Comparison
from .behaviour import Observation
from .mistakes import Mistake


@dataclass(frozen=True)
class Suspect:
    """A mistake, and what it gave for every graded thing in every run."""

    mistake: Mistake
    by_author: bool
    behaviour: list[Observation]


def _nan_marks(value: Any) -> Iterator[bool]:
    if isinstance(value, Grid) and not value.from_tuple:
        yield bool(np.isnan(value.values).all())
    elif isinstance(value, float):
        yield math.isnan(value)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _nan_marks(item)


def worth_keeping(suspect: Suspect, expected: Sequence[Observation], compare: Comparison) -> bool:
    pairs = zip(expected, suspect.behaviour, strict=True)
    wrong = [got for wanted, got in pairs if not wanted.matches(got, compare)]
    if suspect.by_author:
        return bool(wrong)
    # A crash, or NaN everywhere, has too many causes to point at this one.
    marks = [mark for got in suspect.behaviour if not got.error for mark in _nan_marks(got.value)]
    return any(not got.error for got in wrong) and not (marks and all(marks))


def behaves_like(suspect: Suspect, answer: Sequence[Observation], compare: Comparison) -> bool:
    """On as many observations as `answer` has."""

    def alike(known: Observation, got: Observation) -> bool:
        if known.error and got.error:
            # With no value to go by, the type alone is too little.
            only_crashes = all(seen.error for seen in suspect.behaviour)
            return known.error == got.error if only_crashes else known.error[0] == got.error[0]
        return known.matches(got, compare)

    return all(map(alike, suspect.behaviour, answer))


def diagnose(
    suspects: Sequence[Suspect], answer: Sequence[Observation], compare: Comparison
) -> Mistake | None:
    fitting = [suspect for suspect in suspects if behaves_like(suspect, answer, compare)]
    fitting = [suspect for suspect in fitting if suspect.by_author] or fitting
    return fitting[0].mistake if len({suspect.mistake.id for suspect in fitting}) == 1 else None
