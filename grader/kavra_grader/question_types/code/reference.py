"""What the solution and the known mistakes do on every run. Worked out once, then stored."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from kavra_sandbox import Outcome, Raised, Sandbox, Status, decode, encode

from ...compare.size import size_of
from ...context import GradingContext
from ...data import find_opaque
from ...markup import Mention
from ...question import AuthoringError
from .diagnosis import Suspect, worth_keeping
from .mistakes import Mistake, derive
from .observation import Observation, observe
from .run_plan import Probe, Run, given_run, hidden_runs
from .spec import CodeSpec

# Raise this when the same question would get other runs, or the stored form changes.
REVISION = 5
BEHAVIOUR_KEYS = {
    "solution",
    "vary",
    "tests",
    "compare",
    "limits",
    "uses",
    "library",
    "inlined_data",
    "file_infos",
}


@dataclass(frozen=True)
class Reference:
    """`expected` has an entry for each run."""

    prints: bool
    runs: list[Run]
    expected: list[list[Observation]]
    suspects: list[Suspect]
    unnoticed: list[Mistake]
    """The derived mistakes that pass every run."""

    @cached_property
    def sizes(self) -> list[list[int]]:
        """For each of `expected`, its size, or that of a known mistake's value if it is larger."""
        known = [[seen for run in self.expected for seen in run]]
        known += [suspect.behaviour for suspect in self.suspects]
        largest = (max(size_of(seen.value) for seen in each) for each in zip(*known, strict=True))
        return [list(islice(largest, len(run))) for run in self.expected]


def authors_mistakes(spec: CodeSpec) -> list[Mistake]:
    return [Mistake(m.id, spec.solution.replace(*m.replace), m.say) for m in spec.mistakes]


def _told(error: Raised) -> str:
    origin = error.origin
    within = f" (in line {origin.line} of `{origin.module}`)" if origin and origin.line else ""
    return f"{error.type}: {error.message}{within}"


def _hold_to_account(spec: CodeSpec, run: Run, outcome: Outcome) -> None:
    """Raises AuthoringError unless the solution did in this run all that an answer must do."""
    inputs = "the given inputs" if run.role == "given" else "hidden inputs"
    if outcome.unassigned:
        name = outcome.unassigned[0]
        kind = next(index for index, names in enumerate(spec.vary) if name in names)
        message = (
            f"the solution does not assign `{name}` at top level; "
            f"assign it there, or call it `_{name}` if it is only a helper"
        )
        raise AuthoringError(message, "vary", kind, name)
    if error := outcome.error:
        line = f" in its line {error.line}" if error.line else ""
        at = (error.line or 0) - 1
        source = "".join(spec.solution.split("\n")[at : at + 1])
        message = f"the solution fails on {inputs}{line}: {_told(error)}"
        raise AuthoringError(message, "solution", mention=Mention(source, max(at, 0)))
    if outcome.status is not Status.OK:
        message = f"the solution ends with `{outcome.status}` on {inputs}"
        raise AuthoringError(f"{message}; make the task smaller, or raise its `limits`", "solution")
    for probe, call in zip(run.probes, outcome.calls, strict=True):
        place = ("tests", probe.test, "call")
        if call.error:
            raise AuthoringError(f"the call fails: {_told(call.error)}", *place)
        if opaque := find_opaque(call.value):
            raise AuthoringError(f"the call must give plain data, and gives: {opaque.type}", *place)
        if call.changed:
            raise AuthoringError(f"the solution itself changes `{call.changed[0]}`", *place)


def _behaviour(
    spec: CodeSpec, outcomes: Sequence[Outcome], runs: Sequence[Run], prints: bool
) -> list[Observation] | None:
    if any(outcome.status not in (Status.OK, Status.ERROR) for outcome in outcomes):
        return None
    return [
        seen
        for run, outcome in zip(runs, outcomes, strict=True)
        for seen in observe(outcome, len(run.probes), spec.compare, prints=prints)
    ]


def work_out(spec: CodeSpec, mistakes: Sequence[Mistake], sandbox: Sandbox) -> Reference:
    """`mistakes` starts with the author's. Raises AuthoringError if it cannot be graded."""

    def solve(run: Run) -> Outcome:
        outcome = sandbox.run(run.job(spec, spec.solution))
        _hold_to_account(spec, run, outcome)
        return outcome

    runs = [given_run(spec, sandbox)]
    outcomes = [solve(runs[0])]
    prints = bool(spec.compare.read(outcomes[0].stdout))
    if not prints and not spec.tests:
        raise AuthoringError("the solution prints nothing, and there are no `tests`", "solution")
    runs += hidden_runs(spec, sandbox, prints=prints)
    outcomes += map(solve, runs[1:])
    expected = [observe(o, len(o.calls), spec.compare, prints=prints) for o in outcomes]
    flat = [observation for run in expected for observation in run]
    suspects, unnoticed = [], []
    jobs = [run.job(spec, "") for run in runs]
    tried = sandbox.run_series([mistake.program for mistake in mistakes], jobs)
    for index, mistake in enumerate(mistakes):
        if seen := _behaviour(spec, tried[index], runs, prints):
            suspect = Suspect(mistake, index < len(spec.mistakes), seen)
            if worth_keeping(suspect, flat, spec.compare):
                suspects.append(suspect)
            elif not suspect.by_author and all(
                wanted.matches(got, spec.compare) for wanted, got in zip(flat, seen, strict=True)
            ):
                unnoticed.append(mistake)
    return Reference(prints, runs, expected, suspects, unnoticed)


def _dump(reference: Reference, mistakes: Sequence[Mistake]) -> str:
    def names(values: dict[str, Any]) -> dict[str, object]:
        return {name: encode(value) for name, value in values.items()}

    runs = [
        [run.role, names(run.inputs), [[probe.test, names(probe.names)] for probe in run.probes]]
        for run in reference.runs
    ]
    expected = [[seen.to_json() for seen in run] for run in reference.expected]
    suspects = [
        [mistakes.index(suspect.mistake), [seen.to_json() for seen in suspect.behaviour]]
        for suspect in reference.suspects
    ]
    unnoticed = [mistakes.index(mistake) for mistake in reference.unnoticed]
    return json.dumps([reference.prints, runs, expected, suspects, unnoticed])


def _load(data: str, spec: CodeSpec, mistakes: Sequence[Mistake]) -> Reference:
    def names(values: dict[str, object]) -> dict[str, Any]:
        return {name: decode(value) for name, value in values.items()}

    def observations(entries: list[Any]) -> list[Observation]:
        return [Observation.from_json(entry, spec.compare) for entry in entries]

    prints, runs, expected, suspects, unnoticed = json.loads(data)
    return Reference(
        prints,
        [
            Run(role, names(inputs), tuple(Probe(test, names(drawn)) for test, drawn in probes))
            for role, inputs, probes in runs
        ],
        [observations(run) for run in expected],
        [Suspect(mistakes[at], at < len(spec.mistakes), observations(s)) for at, s in suspects],
        [mistakes[at] for at in unnoticed],
    )


def reference_for(spec: CodeSpec, context: GradingContext) -> Reference:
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
        reference = work_out(spec, mistakes, context.sandbox)
        if context.store is not None:
            context.store.put(key, _dump(reference, mistakes))
        return reference

    return context.remember(spec.model_dump_json(), fetch)
