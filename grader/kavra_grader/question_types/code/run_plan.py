"""Plans the runs that an answer gets, and says which of them may be shown."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any, Literal

from kavra_sandbox import Call, Job, Sandbox, encode

from .jobs import with_question_resources
from .random_inputs import Draw, draw_inputs
from .spec import CodeSpec
from .syntax import names_read

DRAWS = 3


@dataclass(frozen=True)
class PlannedCall:
    """One call of the test at index `test`, on one draw of its setup."""

    test: int
    names: dict[str, Any]
    """The names of the setup that the learner's process gets."""
    draw: int
    prints: str = ""
    """`numbers` or `words` if what the call prints is graded, and not its value."""

    def call(self, spec: CodeSpec, size: int | None = None, *, capture: bool = False) -> Call:
        test = spec.tests[self.test]
        capture = capture or bool(self.prints)
        return Call(test.call, self.names, test.unchanged, size, test.run, capture)


@dataclass(frozen=True)
class Run:
    """One run of a program. The `given` one may be shown, and the `example` if it fails."""

    role: Literal["given", "example", "secret"]
    inputs: dict[str, Any]
    planned_calls: tuple[PlannedCall, ...] = ()

    def job(
        self, spec: CodeSpec, program: str, sizes: Sequence[int] = (), *, capture: bool = False
    ) -> Job:
        """`sizes` bounds each call's value. With `capture`, each call's output is reported."""
        calls = tuple(
            planned.call(spec, size, capture=capture)
            for planned, size in zip(self.planned_calls, chain(sizes, repeat(None)), strict=False)
        )
        return with_question_resources(
            Job(program, self.inputs, calls, spec.limits.for_sandbox()), spec
        )


def setup_draw(spec: CodeSpec, index: int, number: int) -> Draw:
    """Returns one draw of a test's setup. Only the names that the test reads are sent on."""
    test = spec.tests[index]
    wanted = frozenset([*names_read(test.source), *test.unchanged])
    return Draw(("tests", index, "setup"), number, wanted, statements=test.setup)


def _setups(spec: CodeSpec, *, hidden: bool, number: int) -> list[tuple[int, Draw]]:
    indices = (index for index, test in enumerate(spec.tests) if test.hidden == hidden)
    return [(index, setup_draw(spec, index, number)) for index in indices]


def _variation(spec: CodeSpec, number: int) -> Draw:
    index = number % len(spec.vary)
    kind = spec.vary[index]
    wanted = frozenset(name for name in kind if not name.startswith("_"))
    return Draw(("vary", index), number, wanted, expressions=tuple(kind.items()))


def _planned_calls(
    spec: CodeSpec, sandbox: Sandbox, setups: list[tuple[int, Draw]]
) -> tuple[PlannedCall, ...]:
    made = draw_inputs([draw for _, draw in setups], spec, sandbox)
    pairs = zip(setups, made, strict=True)
    return tuple(PlannedCall(test, names, draw.number) for (test, draw), names in pairs)


def given_run(spec: CodeSpec, sandbox: Sandbox) -> Run:
    return Run("given", {}, _planned_calls(spec, sandbox, _setups(spec, hidden=False, number=0)))


def hidden_runs(spec: CodeSpec, sandbox: Sandbox, *, prints: bool) -> list[Run]:
    tests = sum(test.hidden for test in spec.tests)

    def planned_calls(count: int) -> tuple[PlannedCall, ...]:
        setups = [s for n in range(count) for s in _setups(spec, hidden=True, number=n + 1)]
        return _planned_calls(spec, sandbox, setups)

    if not spec.vary:
        return [Run("secret", {}, planned_calls(DRAWS))] if tests else []
    if not prints and not tests:
        return []
    # The example carries no hidden test, so where there are any it is one run more.
    count = max(DRAWS, len(spec.vary)) + (prints and tests > 0)
    inputs, drawn = (
        draw_inputs([_variation(spec, n) for n in range(count)], spec, sandbox),
        planned_calls(count),
    )
    runs = [Run("secret", inputs[n], drawn[n * tests :][:tests]) for n in range(count)]
    first, *others = (json.dumps(encode(run.inputs)) for run in runs)
    # With nothing random in it, showing one draw would show its twins.
    if prints and first not in others:
        runs[0] = replace(runs[0], role="example", planned_calls=())
    return runs
