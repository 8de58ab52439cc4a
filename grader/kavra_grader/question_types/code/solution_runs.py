"""Runs the solution, and learns from it how each call is to be judged."""

from collections.abc import Sequence
from dataclasses import replace

from kavra_sandbox import CallResult, Outcome, Raised, Sandbox, Status

from ...data import find_opaque
from ...markup import Mention
from ...question import AuthoringError
from .checks import refusal_text, run_checks
from .observation import Observation, observe
from .raises import raised_as_asked
from .run_plan import PlannedCall, Run
from .sampling import MIN_SOLUTION_SAMPLES, SOLUTION_SEED, distribution_of
from .spec import FIGURE_CALL, CodeSpec
from .syntax import callee


def _described(error: Raised) -> str:
    origin = error.origin
    within = f" (in line {origin.line} of `{origin.module}`)" if origin and origin.line else ""
    return f"{error.type}: {error.message}{within}"


def _validate_call(spec: CodeSpec, planned: PlannedCall, call: CallResult) -> None:
    raises, test = spec.tests[planned.test].raises, ("tests", planned.test)
    if call.error and call.in_statements:
        raise AuthoringError(f"the statements fail: {_described(call.error)}", *test, "run")
    if raises and not raised_as_asked(call, raises):
        what = _described(call.error) if call.error else "nothing"
        message = f"the solution's call should raise `{raises}`, and raises {what}"
        raise AuthoringError(message, *test, "raises")
    if call.error and not raises:
        raise AuthoringError(f"the call fails: {_described(call.error)}", *test, "call")
    if spec.tests[planned.test].call == FIGURE_CALL and not getattr(call.value, "axes", None):
        message = "the solution leaves no figure to grade; draw at top level, or add `tests`"
        raise AuthoringError(message, "solution")
    if opaque := find_opaque(call.value):
        message = f"the call must give plain data, and gives: {opaque.type}"
        raise AuthoringError(message, *test, "call")
    if call.changed:
        raise AuthoringError(f"the solution itself changes `{call.changed[0]}`", *test, "call")


def run_solution(spec: CodeSpec, run: Run, sandbox: Sandbox) -> Outcome:
    """Raises AuthoringError unless the solution does in this run all that an answer must do."""
    outcome = sandbox.run(run.job(spec, spec.solution, capture=True))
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
        message = f"the solution fails on {inputs}{line}: {_described(error)}"
        raise AuthoringError(message, "solution", mention=Mention(source, max(at, 0)))
    if outcome.status is not Status.OK:
        message = f"the solution ends with `{outcome.status}` on {inputs}"
        raise AuthoringError(f"{message}; make the task smaller, or raise its `limits`", "solution")
    for planned, call in zip(run.planned_calls, outcome.calls, strict=True):
        _validate_call(spec, planned, call)
    return outcome


def with_printing_calls(
    spec: CodeSpec, runs: Sequence[Run], outcomes: Sequence[Outcome]
) -> list[Run]:
    """Marks the calls of each function whose job is to print: it prints, and returns None.

    Where the solution's function prints nothing, the answer's must print nothing either.
    """
    pairs = [
        list(zip(run.planned_calls, outcome.calls, strict=True))
        for run, outcome in zip(runs, outcomes, strict=True)
    ]

    def subject(planned: PlannedCall, call: CallResult) -> str | None:
        expression = spec.tests[planned.test].call
        return None if call.error or call.value is not None else callee(expression) or expression

    printers: dict[str | None, str] = {}
    for planned, call in (pair for run in pairs for pair in run):
        if call.stdout.strip() and (name := subject(planned, call)):
            has_words = spec.comparison(planned.test).read(call.stdout).has_text
            printers[name] = "words" if has_words else printers.get(name, "numbers")

    def marked(planned: PlannedCall, call: CallResult) -> PlannedCall:
        return replace(planned, prints=printers.get(subject(planned, call), "") if printers else "")

    return [
        replace(run, planned_calls=tuple(marked(*pair) for pair in calls))
        for run, calls in zip(runs, pairs, strict=True)
    ]


def _validate_checks(
    spec: CodeSpec, planned_calls: Sequence[tuple[PlannedCall, Observation]], sandbox: Sandbox
) -> None:
    values = [
        (planned, seen.raw, seen.raw)
        for planned, seen in planned_calls
        if spec.tests[planned.test].check
    ]
    results = run_checks(spec, values, sandbox.run) if values else []
    for (planned, _, _), result in zip(values, results, strict=True):
        if result.kind == "raised":
            message = f"the check fails on the solution's value: {result.detail}"
            raise AuthoringError(message, "tests", planned.test, "check")
        if result.kind == "refused":
            why = refusal_text(result, hidden=False).own
            message = f"the check refuses the solution's value: {why}"
            raise AuthoringError(message, "tests", planned.test, "check")


def expectations(
    spec: CodeSpec, run: Run, outcome: Outcome, sandbox: Sandbox, *, prints: bool
) -> tuple[list[Observation], set[int]]:
    """Returns what is expected of the run, and the tests that are random but too slow to sample.

    Those are compared by their one seeded value. Raises AuthoringError.
    """
    expected, too_slow = observe(spec, run, outcome, prints=prints), set()
    _validate_checks(spec, list(zip(run.planned_calls, expected[prints:], strict=True)), sandbox)
    for at, (planned, call) in enumerate(
        zip(run.planned_calls, outcome.calls, strict=True), prints
    ):
        test = spec.tests[planned.test]
        if test.check:
            expected[at] = replace(expected[at], accepted=True)
        elif call.random and not test.raises and planned.test not in too_slow:
            job = run.job(spec, spec.solution)
            found = distribution_of(spec, job, planned, SOLUTION_SEED, sandbox.run)
            if not found or found.is_constant:
                continue
            if found.count < MIN_SOLUTION_SAMPLES:
                too_slow.add(planned.test)
            else:
                expected[at] = replace(expected[at], distribution=found)
    return expected, too_slow
