"""Keeps each question's reference in memory and in the store, so that it is worked out once."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from kavra_sandbox import decode, encode

from ...compare.output import Comparison
from ...context import GradingContext
from .diagnosis import ObservedMistake
from .mistakes import Mistake, derive
from .observation import Observation, comparisons
from .reference import Reference, authors_mistakes, build_reference
from .run_plan import PlannedCall, Run
from .spec import CodeSpec

# Raise this when the same question would get other runs, or the stored form changes.
REVISION = 9
BEHAVIOUR_KEYS = {
    "solution",
    "vary",
    "tests",
    "compare",
    "limits",
    "uses",
    "library",
    "libraries",
    "inlined_data",
    "file_infos",
}


def _dump(reference: Reference, mistakes: Sequence[Mistake]) -> str:
    def names(values: dict[str, Any]) -> dict[str, object]:
        return {name: encode(value) for name, value in values.items()}

    def call(each: PlannedCall) -> list[object]:
        return [each.test, names(each.names), each.draw, each.prints]

    runs = [
        [run.role, names(run.inputs), list(map(call, run.planned_calls))] for run in reference.runs
    ]
    expected = [[seen.to_json() for seen in run] for run in reference.expected]
    observed_mistakes = [
        [mistakes.index(observed.mistake), [seen.to_json() for seen in observed.behaviour]]
        for observed in reference.observed_mistakes
    ]
    unnoticed = [mistakes.index(mistake) for mistake in reference.unnoticed]
    return json.dumps(
        [reference.prints, runs, expected, observed_mistakes, unnoticed, reference.too_slow]
    )


def _load(data: str, spec: CodeSpec, mistakes: Sequence[Mistake]) -> Reference:
    def names(values: dict[str, object]) -> dict[str, Any]:
        return {name: decode(value) for name, value in values.items()}

    def observations(entries: list[Any], each: Iterable[Comparison]) -> list[Observation]:
        return [Observation.from_json(*pair) for pair in zip(entries, each, strict=True)]

    prints, stored_runs, expected, observed_mistakes, unnoticed, too_slow = json.loads(data)
    runs = [
        Run(
            role,
            names(inputs),
            tuple(PlannedCall(t, names(drawn), *rest) for t, drawn, *rest in planned_calls),
        )
        for role, inputs, planned_calls in stored_runs
    ]
    by_run = [comparisons(spec, run, prints=prints) for run in runs]
    every = [compare for run in by_run for compare in run]
    return Reference(
        prints,
        runs,
        list(map(observations, expected, by_run)),
        [
            ObservedMistake(mistakes[at], at < len(spec.mistakes), observations(s, every))
            for at, s in observed_mistakes
        ],
        [mistakes[at] for at in unnoticed],
        too_slow,
    )


def reference_for(spec: CodeSpec, context: GradingContext) -> Reference:
    """Raises AuthoringError where the question cannot be graded."""
    spec = spec.with_library({})

    def fetch() -> Reference:
        mistakes = authors_mistakes(spec) + derive(spec.solution)
        programs = [mistake.program for mistake in mistakes]
        recipe = [
            REVISION,
            np.__version__,
            spec.model_dump_json(include=BEHAVIOUR_KEYS),
            len(spec.mistakes),
        ]
        key = hashlib.sha256(json.dumps([*recipe, programs]).encode()).hexdigest()
        if context.store is not None and (stored := context.store.get(key)):
            # What cannot be read is worked out again, or the question would fail for good.
            with suppress(ValueError, TypeError, LookupError):
                return _load(stored, spec, mistakes)
        reference = build_reference(spec, mistakes, context.sandbox)
        if context.store is not None:
            context.store.put(key, _dump(reference, mistakes))
        return reference

    return context.cached(spec.model_dump_json(exclude={"forbid"}), fetch)
