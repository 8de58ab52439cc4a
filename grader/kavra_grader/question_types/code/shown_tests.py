"""Describes a shown test for the learner: what was called, what came of it, and what is wrong."""

import json
from collections.abc import Iterator
from typing import Any

from kavra_sandbox import CallResult, Table

from ...compare import wording
from ...compare.display import written
from ...compare.grid import normalise
from ...compare.table_display import lone_tables
from ...result import ArrayPair, Check, Feedback, as_code, shortened
from ...text import Text
from ...translation import gettext
from . import errors
from .observation import Observation
from .roundings import roundings
from .run_plan import PlannedCall
from .runnable import runnable_test
from .spec import FIGURE_CALL, CodeSpec, Test

CHANGED_INPUT = gettext(
    "your code changed {name}, which it should leave as it was. Operations such as `-=` work "
    "in place; make a new array instead."
)
CALL_RAISED = gettext("the call stopped with {error}")
STATEMENTS_RAISED = gettext("the test stopped before its last line, with {error}")
NOT_RAISED = gettext("the call should raise {name}, but it ended without an exception.")
OTHER_RAISED = gettext("the call should raise {name}, but it stopped with {error}")
PRINT_IT = gettext("your function returns a value. It should print its result instead.")
# Feedback on one value that also holds for a random result.
ABOUT_FORM = ("shape", "type", "no-return", "missing-output")
SPARE_BYTES = 2000


def beside(expected: str, actual: str) -> str:
    """Returns as much of an answer's text as is worth keeping beside the expected text."""
    return shortened(actual, 2 * len(json.dumps(expected)) + SPARE_BYTES)


def written_names(names: dict[str, object]) -> dict[str, str]:
    """A table starts on a line of its own, so that its header stands above its columns."""
    return {
        name: "\n" * isinstance(value, Table) + written(normalise(value))
        for name, value in names.items()
    }


def about(test: Test, code: str, remark: Text) -> Feedback:
    return Feedback(code=code, message=wording.PLACED.format(where=test.name, remark=remark))


def _check(test: Test, planned: PlannedCall, **results: Any) -> Check:
    call = "" if test.call == FIGURE_CALL else test.call.strip()
    statements = {"run": test.run.strip(), "call": call, "raises": test.raises or ""}
    runnable = runnable_test(test, planned) if call and not results["passed"] else ""
    inputs = written_names(planned.names)
    return Check(name=test.name, inputs=inputs, runnable=runnable, **statements, **results)


def ungraded_check(test: Test, planned: PlannedCall, call: CallResult) -> Check:
    if call.error:
        actual = errors.account(call.error)
    else:
        only_prints = call.value is None and call.stdout.strip()
        actual = call.stdout if only_prints else written(normalise(call.value))
    shown = {"actual": beside("", actual), "tables": lone_tables(call.value)}
    passed = False if call.error and not test.raises else None
    return _check(test, planned, passed=passed, variables=call.variables, **shown)


def graded_check(
    test: Test, planned: PlannedCall, call: CallResult, wanted: Observation, got: Observation
) -> Check:
    """Where many values are right, the solution's is not shown as the expected one."""
    expected: str | None = None
    arrays: tuple[ArrayPair, ...] = ()
    tables = lone_tables(call.value)
    is_compared = not (test.raises or test.check or wanted.distribution)
    if is_compared:
        expected = wanted.raw if wanted.printed else written(wanted.value)
    if call.error:
        actual = errors.account(call.error)
    else:
        actual = got.raw if got.printed else written(got.value)
        draw = wanted.compare.output_arrays if wanted.printed else wanted.compare.value_arrays
        arrays = draw(wanted.value, got.value) if is_compared else ()
        if is_compared and not wanted.printed and not wanted.accepts(got):
            tables = wanted.compare.value_tables(wanted.value, got.value)
    results = {"expected": expected, "actual": beside(expected or "", actual), "arrays": arrays}
    return _check(test, planned, passed=wanted.accepts(got), tables=tables, **results)


def _differences(
    spec: CodeSpec, test: Test, call: CallResult, wanted: Observation, got: Observation
) -> list[Feedback]:
    compare, decimals = wanted.compare, roundings(spec.solution)
    if not wanted.printed:
        return compare.explain_value(wanted.value, got.value, test.name, decimals)
    if call.value is not None and not got.raw.strip() and not wanted.equals(got):
        return [about(test, "missing-output", PRINT_IT)]
    found = compare.explain_output(wanted.value, got.value, decimals)
    return [about(test, item.code, item.message) for item in found]


def feedback_on(
    spec: CodeSpec, test: Test, call: CallResult, wanted: Observation, got: Observation
) -> Iterator[Feedback]:
    """Says why a shown test failed."""
    name = as_code(test.raises)
    if call.error and not got.accepted:
        error = errors.summary(call.error)
        if call.in_statements:
            yield about(test, "exception", STATEMENTS_RAISED.format(error=error))
        elif test.raises:
            yield about(test, "raises", OTHER_RAISED.format(name=name, error=error))
        else:
            yield about(test, "exception", CALL_RAISED.format(error=error))
    elif got.accepted is None:
        yield from _differences(spec, test, call, wanted, got)
    elif test.raises and not got.accepted:
        yield about(test, "raises", NOT_RAISED.format(name=name))
    elif got.remark:
        yield about(test, got.remark.code, got.remark.message)
        if wanted.distribution and wanted.distribution.has_one_shape:
            found = _differences(spec, test, call, wanted, got)
            yield from (item for item in found if item.code in ABOUT_FORM)
    for changed in call.changed:
        yield about(test, "changed-input", CHANGED_INPUT.format(name=as_code(changed)))
