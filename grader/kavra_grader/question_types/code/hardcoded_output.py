"""Warns if an answer could earn every point by typing out what a learner is shown."""

import json
import re
from collections import defaultdict

from kavra_sandbox import encode

from ...question import Finding
from .observation import Observation
from .reference import Reference
from .run_plan import PlannedCall
from .spec import CodeSpec

NAME = "typed-output"


def _subject(spec: CodeSpec, planned: PlannedCall) -> frozenset[str]:
    """Returns the functions that a test calls, or else the names that it reads."""
    call = spec.tests[planned.test].call
    found = re.findall(r"(?<![\w.])(\w+)\(", call) or re.findall(r"(?<![\w.])[^\W\d]\w*", call)
    return frozenset(found)


def _question(spec: CodeSpec, planned: PlannedCall) -> str:
    return json.dumps([spec.tests[planned.test].source, encode(planned.names)])


def _can_be_typed(spec: CodeSpec, reference: Reference) -> bool:
    # No typed value has a distribution, and what a check accepts is found by trying.
    if reference.random_calls or any(test.check for test in spec.tests):
        return False
    (given, *hidden), (seen, *unseen) = reference.runs, reference.expected
    prints = reference.prints
    if prints and not all(run[0].equals(seen[0]) for run in unseen):
        return False
    values: dict[frozenset[str], list[Observation]] = defaultdict(list)
    by_question = {}
    for planned, value in zip(given.planned_calls, seen[prints:], strict=True):
        values[_subject(spec, planned)].append(value)
        by_question[_question(spec, planned)] = [value]
    for run, expected in zip(hidden, unseen, strict=True):
        for planned, wanted in zip(run.planned_calls, expected[prints:], strict=True):
            # Either the very same call was shown, or the function always gives one value.
            typed = by_question.get(_question(spec, planned)) or values[_subject(spec, planned)]
            if not typed or not all(wanted.equals(value) for value in typed):
                return False
    return True


def hardcoded_output(spec: CodeSpec, reference: Reference) -> Finding | None:
    if not _can_be_typed(spec, reference):
        return None
    if not reference.prints:
        key, what = "tests", "the values of the shown tests"
        remedy = "add a test with `hidden: true` whose `setup` draws other inputs from `rng`"
    elif spec.vary:
        key, what = "vary", "the output"
        remedy = "every draw prints the same, so vary an input that the output depends on"
    else:
        key, what = "solution", "the output"
        remedy = "add `vary` for an input, such as `vary: {x: 'rng.normal(size=(3, 4))'}`"
    return Finding((key,), f"an answer that types out {what} would pass; {remedy}", "warning", NAME)
