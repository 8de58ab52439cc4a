"""Which runs an answer gets, and what of each may be shown."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any, Literal

from kavra_sandbox import Call, Job, Sandbox, encode

from .jobs import equipped
from .random_inputs import Draw, make
from .spec import CodeSpec

DRAWS = 3


@dataclass(frozen=True)
class Probe:
    """One call of the test at index `test`, on one draw of its setup."""

    test: int
    names: dict[str, Any]


@dataclass(frozen=True)
class Run:
    """All about the `given` run may be shown, and the `example` as a counter-example."""

    role: Literal["given", "example", "secret"]
    inputs: dict[str, Any]
    probes: tuple[Probe, ...] = ()

    def job(self, spec: CodeSpec, program: str, sizes: Sequence[int] = ()) -> Job:
        """`sizes` has the size to expect of each call's value, where an answer gives it."""
        calls = tuple(
            Call(spec.tests[probe.test].call, probe.names, spec.tests[probe.test].unchanged, size)
            for probe, size in zip(self.probes, chain(sizes, repeat(None)), strict=False)
        )
        return equipped(Job(program, self.inputs, calls, spec.limits.for_sandbox()), spec)


def _setups(spec: CodeSpec, *, hidden: bool, number: int) -> list[tuple[int, Draw]]:
    setups = []
    for index, test in enumerate(spec.tests):
        if test.hidden == hidden:
            # Setup may hold more than the call needs, and the program can read what it is sent.
            wanted = frozenset([*re.findall(r"\w+", test.call), *test.unchanged])
            draw = Draw(("tests", index, "setup"), number, wanted, statements=test.setup)
            setups.append((index, draw))
    return setups


def _variation(spec: CodeSpec, number: int) -> Draw:
    index = number % len(spec.vary)
    kind = spec.vary[index]
    wanted = frozenset(name for name in kind if not name.startswith("_"))
    return Draw(("vary", index), number, wanted, expressions=tuple(kind.items()))


def _probes(spec: CodeSpec, sandbox: Sandbox, setups: list[tuple[int, Draw]]) -> tuple[Probe, ...]:
    made = make([draw for _, draw in setups], spec, sandbox)
    return tuple(Probe(test, names) for (test, _), names in zip(setups, made, strict=True))


def given_run(spec: CodeSpec, sandbox: Sandbox) -> Run:
    return Run("given", {}, _probes(spec, sandbox, _setups(spec, hidden=False, number=0)))


def hidden_runs(spec: CodeSpec, sandbox: Sandbox, *, prints: bool) -> list[Run]:
    tests = sum(test.hidden for test in spec.tests)

    def probes(count: int) -> tuple[Probe, ...]:
        setups = [s for n in range(count) for s in _setups(spec, hidden=True, number=n + 1)]
        return _probes(spec, sandbox, setups)

    if not spec.vary:
        return [Run("secret", {}, probes(DRAWS))] if tests else []
    if not prints and not tests:
        return []
    # The example carries no hidden test, so where there are any it is one run more.
    count = max(DRAWS, len(spec.vary)) + (prints and tests > 0)
    inputs, drawn = make([_variation(spec, n) for n in range(count)], spec, sandbox), probes(count)
    runs = [Run("secret", inputs[n], drawn[n * tests :][:tests]) for n in range(count)]
    first, *others = (json.dumps(encode(run.inputs)) for run in runs)
    # With nothing random in it, showing one draw would show its twins.
    if prints and first not in others:
        runs[0] = replace(runs[0], role="example", probes=())
    return runs
