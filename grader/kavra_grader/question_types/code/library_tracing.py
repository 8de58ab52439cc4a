"""Traces a wrong result to the learner's earlier function that caused it.

The calls that the solution makes on the given inputs are recorded, and then made again on the
learner's library alone. Hidden inputs take no part.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kavra_sandbox import Call, Job, Module, Raised, Sandbox, Status

from ...compare.grid import normalise
from ...compare.size import size_of
from ...context import GradingContext
from ...data import find_opaque
from ...library import Part
from ...result import Feedback, as_code
from ...text import Text
from ...translation import gettext
from . import errors
from .jobs import module_of
from .observation import Observation
from .run_plan import Run
from .spec import CodeSpec

RECORDER = """
import copy

calls = {}

def _kavra_recorded(name, function):
    # A wrapper could not be subclassed, and an instance is not plain data anyway.
    if isinstance(function, type):
        return function

    def recording(*arguments, **options):
        seen = calls.setdefault(name, {})
        shapes = repr([getattr(value, "shape", value if type(value) is int else 0)
                       for value in (*arguments, *options.values())])
        if len(seen) < 6 and len(seen.get(shapes, ())) < 2:
            seen.setdefault(shapes, []).append(copy.deepcopy((name, arguments, options)))
        return function(*arguments, **options)
    return recording

def _kavra_take():
    taken = [call for seen in calls.values() for alike in seen.values() for call in alike]
    calls.clear()
    return taken
"""
DIFFERS = gettext(
    "Your {function} from the exercise {exercise} passed its tests there, but goes wrong on a "
    "call that this exercise needs. Mend it there first. {detail}"
)
STOPS = gettext("{call} stops with {error}")
CHANGES = gettext("{call} changes its arguments, which it should leave as they were.")


@dataclass(frozen=True)
class Recorded:
    function: str
    arguments: tuple[Any, ...]
    options: dict[str, Any]

    def call(self, size: int | None) -> Call:
        names = {"_arguments": self.arguments, "_options": self.options}
        return Call(f"{self.function}(*_arguments, **_options)", names, tuple(names), size)

    def __str__(self) -> str:
        named = (f"{name}={_sketch(value)}" for name, value in self.options.items())
        return f"{self.function}({', '.join([*map(_sketch, self.arguments), *named])})"


def _sketch(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"<array {value.shape}>"
    return str(value) if isinstance(value, int | float | None) else f"<{type(value).__name__}>"


def _record(spec: CodeSpec, given: Run, sandbox: Sandbox) -> list[Recorded]:
    job = given.job(spec, spec.solution)
    modules = [Module("recorder", RECORDER, ("_kavra_recorded", "_kavra_take"))]
    for module in job.modules:
        names = module.exports
        wrap = "".join(f"{name} = _kavra_recorded({name!r}, {name})\n" for name in names)
        modules += [module, Module(f"{module.name}.wrap", wrap, names, (*names, "_kavra_recorded"))]
    # What the modules call at their own top level is no part of this exercise.
    modules.append(Module("recorder.start", "_kavra_take()", imports=("_kavra_take",)))
    calls, imports = (*job.calls, Call("_kavra_take()")), (*job.imports, "_kavra_take")
    outcome = sandbox.run(replace(job, modules=tuple(modules), imports=imports, calls=calls))
    taken = outcome.calls[-1].value if outcome.calls else None
    calls_made = taken if isinstance(taken, list) else []
    return [Recorded(*call) for call in calls_made if not find_opaque(call)]


def _replay(spec: CodeSpec, calls: Iterable[Call]) -> Job:
    modules = tuple(map(module_of, spec.parts_in_use()))
    imports = tuple(name for module in modules for name in module.exports)
    limits = spec.limits.for_sandbox()
    job = Job("", {}, tuple(calls), limits, modules, imports, files=spec.public_files())
    return replace(job, libraries=spec.libraries)


def _expected(spec: CodeSpec, given: Run, sandbox: Sandbox) -> list[tuple[Recorded, Observation]]:
    recorded = _record(spec, given, sandbox)
    outcome = sandbox.run(_replay(spec, (replace(r.call(None), capture=True) for r in recorded)))
    # A right function may draw its random numbers in another way.
    return [
        (call, Observation(spec.comparison(), got.value, changed=got.changed))
        for call, got in zip(recorded, outcome.calls, strict=False)
        if not got.error and not got.random and not find_opaque(got.value)
    ]


def _comparable_parts(spec: CodeSpec) -> list[Part]:
    """Returns the learner's own programs, except those that may rightly give other values."""
    own: list[Part] = []
    free: set[str] = set()
    for reference, part in zip(spec.parts(), spec.parts_in_use(), strict=True):
        if free.intersection(part.uses) or (part != reference and not part.exact):
            free.update(part.provides)
        elif part != reference:
            own.append(part)
    return own


def confirmed_origin(
    spec: CodeSpec,
    program: str,
    given: Run,
    raised_in: Iterable[Raised | None],
    context: GradingContext,
) -> str | None:
    """Returns the learner's earlier exercise that raised, if its solution would not have."""
    own = {part.question for part in spec.parts_in_use() if part not in spec.parts()}
    raised = next((e.origin.module for e in raised_in if e and e.origin), None)
    if raised not in own:
        return None
    outcome = context.run_answer(given.job(spec.with_library({}), program))
    unwanted = zip(given.planned_calls, outcome.calls, strict=False)
    fails = any(call.error and not spec.tests[planned.test].raises for planned, call in unwanted)
    return raised if outcome.status is Status.OK and not fails else None


def trace(spec: CodeSpec, given: Run, context: GradingContext) -> tuple[str, Feedback] | None:
    """Returns the earliest exercise whose function differs from its solution, with feedback."""
    if not (own := _comparable_parts(spec)):
        return None
    expected = context.cached(
        f"calls {spec.model_dump_json()}",
        lambda: _expected(spec.with_library({}), given, context.sandbox),
    )
    wanted = [(p, *pair) for p in own for pair in expected if pair[0].function in p.provides]
    if not wanted:
        return None
    calls = (recorded.call(size_of(right.value)) for _, recorded, right in wanted)
    outcome = context.run_answer(_replay(spec, calls))
    for (part, recorded, right), got in zip(wanted, outcome.calls, strict=False):
        call = as_code(recorded, longest=160)
        if got.error:
            detail = STOPS.format(call=call, error=errors.summary(got.error))
        elif found := right.compare.explain_value(
            right.value, normalise(got.value), Text.untranslated(call), frozenset()
        ):
            detail = found[0].message
        elif got.changed and not right.changed:
            detail = CHANGES.format(call=call)
        else:
            continue
        names = {"function": as_code(recorded.function), "exercise": as_code(part.question)}
        message = DIFFERS.format(detail=detail, **names)
        return part.question, Feedback(code="library", message=message)
    return None
