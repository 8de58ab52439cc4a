"""Turns the runs of an answer into points, and into what the learner may be told of them."""

import json
from dataclasses import dataclass, field
from functools import partial

from kavra_sandbox import CallResult, Outcome, Raised

from ...compare import wording
from ...compare.display import written
from ...compare.grid import normalise
from ...result import Check, Feedback, as_code, shortened
from ...text import Text
from ...translation import gettext
from . import errors
from .observation import Observation
from .roundings import roundings
from .run_plan import Probe, Run
from .spec import CodeSpec

MISSING_INPUT = gettext(
    "Keep the assignment to {name}, outside any function. We try your program with other "
    "values too."
)
HIDDEN_INPUTS = gettext(
    "Your program is right for the given inputs, but not for others. Compute the result from "
    "the inputs, without fixing their values or sizes."
)
HIDDEN_TEST = gettext("{name}: your program does not pass this hidden test.")
CHANGED_INPUT = gettext(
    "your code changed {name}, which it should leave as it was. Operations such as `-=` work "
    "in place; make a new array instead."
)
CALL_RAISED = gettext("the call stopped with {error}")
OTHER_INPUTS = gettext("Output for other inputs")
HIDDEN_OUTPUT = gettext("Output for hidden inputs")
SPARE_BYTES = 2000


def _beside(expected: str, actual: str) -> str:
    """As much of what the answer gave as is worth keeping beside the expected text."""
    return shortened(actual, 2 * len(json.dumps(expected)) + SPARE_BYTES)


def shown_result(call: CallResult, value: object, expected: str) -> str:
    """`value` is the call's, normalised."""
    return _beside(expected, errors.account(call.error) if call.error else written(value))


def written_names(names: dict[str, object]) -> dict[str, str]:
    return {name: written(normalise(value)) for name, value in names.items()}


@dataclass
class Marking:
    """Takes the runs in order, the given one first. Of a secret run it keeps only pass or fail."""

    spec: CodeSpec
    program: str
    prints: bool
    feedback: list[Feedback] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    first_error: Raised | None = None
    shown_errors: list[Raised] = field(default_factory=list)
    _failed_tests: set[int] = field(default_factory=set)
    _hidden_outputs: list[bool] = field(default_factory=list)
    _given_output_right: bool = True
    _output_items: int = 0
    _without_rounding: list[Feedback] = field(default_factory=list)
    _unassigned: set[str] = field(default_factory=set)

    def add(
        self, run: Run, outcome: Outcome, expected: list[Observation], got: list[Observation]
    ) -> None:
        self._unassigned.update(outcome.unassigned)
        pairs = list(zip(expected, got, strict=True))
        if self.prints:
            self._add_output(run, outcome, *pairs.pop(0))
        calls = outcome.calls or [CallResult(error=outcome.error)] * len(pairs)
        for probe, call, (wanted, given) in zip(run.probes, calls, pairs, strict=True):
            passed = wanted.matches(given, self.spec.compare)
            if not passed:
                self._failed_tests.add(probe.test)
            if run.role == "given":
                self._show_test(probe, call, wanted, given, passed=passed)

    def _explain_output(self, wanted: Observation, given: Observation) -> None:
        explain_output = partial(self.spec.compare.explain_output, wanted.value, given.value)
        self.feedback += explain_output(roundings(self.spec.solution))
        self._output_items = len(self.feedback)
        if self.feedback and self.feedback[0].code == "rounding":
            # Wrong numbers can land near the right ones, so the hidden runs must bear it out.
            self._without_rounding = explain_output(None)

    def _only_rounded(self, wanted: Observation, given: Observation) -> bool:
        if given.error:
            return False
        decimals = roundings(self.spec.solution)
        feedback = self.spec.compare.explain_output(wanted.value, given.value, decimals)
        return not feedback or feedback[0].code == "rounding"

    def _add_output(
        self, run: Run, outcome: Outcome, wanted: Observation, given: Observation
    ) -> None:
        compare = self.spec.compare
        passed = wanted.matches(given, compare) and not outcome.unassigned
        if run.role == "given":
            self._given_output_right = passed
            if not passed:
                self._explain_output(wanted, given)
            elif wanted.raw != given.raw:
                self.feedback += compare.ignored_output(wanted.value, given.value)
        else:
            self._hidden_outputs.append(passed)
            if self._without_rounding and not passed and not self._only_rounded(wanted, given):
                self.feedback[: self._output_items] = self._without_rounding
                self._without_rounding = []
        needs_example = self._given_output_right and not passed and not outcome.unassigned
        if run.role == "given" or (run.role == "example" and needs_example):
            error = outcome.error
            check = Check(
                name=wording.OUTPUT if run.role == "given" else OTHER_INPUTS,
                passed=passed,
                inputs=written_names(run.inputs),
                expected=wanted.raw,
                actual=_beside(
                    wanted.raw, outcome.stdout + (errors.account(error) if error else "")
                ),
                arrays=() if error else compare.output_arrays(wanted.value, given.value),
            )
            self.checks.append(check)
            if error:
                self.shown_errors.append(error)
                self.feedback += errors.advice(error, self.program)

    def _show_test(
        self,
        probe: Probe,
        call: CallResult,
        wanted: Observation,
        given: Observation,
        *,
        passed: bool,
    ) -> None:
        test, compare = self.spec.tests[probe.test], self.spec.compare

        def say(code: str, remark: Text) -> None:
            message = wording.PLACED.format(where=test.name, remark=remark)
            self.feedback.append(Feedback(code=code, message=message))

        if call.error:
            self.first_error = self.first_error or call.error
            self.shown_errors.append(call.error)
            say("exception", CALL_RAISED.format(error=errors.summary(call.error)))
            self.feedback += (
                item
                for item in errors.advice(call.error, self.program)
                if item not in self.feedback
            )
        elif not passed:
            decimals = roundings(self.spec.solution)
            self.feedback += compare.explain_value(wanted.value, given.value, test.name, decimals)
        for name in call.changed:
            say("changed-input", CHANGED_INPUT.format(name=as_code(name)))
        check = Check(
            name=test.name,
            passed=passed,
            call=test.call.strip(),
            inputs=written_names(probe.names),
            expected=(expected := written(wanted.value)),
            actual=shown_result(call, given.value, expected),
            arrays=() if call.error else compare.value_arrays(wanted.value, given.value),
        )
        self.checks.append(check)

    def finish(self) -> float:
        """Adds what is told of the hidden runs, and gives the score."""
        tests, failed = self.spec.tests, self._failed_tests
        output_right = self._given_output_right and all(self._hidden_outputs)
        if self._hidden_outputs:
            passed = all(self._hidden_outputs)
            self.checks.append(Check(name=HIDDEN_OUTPUT, passed=passed, hidden=True))
        shown_right = self._given_output_right and all(tests[index].hidden for index in failed)
        anything_shown = self.prints or not all(test.hidden for test in tests)
        if self._unassigned and (failed or not output_right):
            names = ", ".join(map(as_code, sorted(self._unassigned)))
            message = MISSING_INPUT.format(name=names)
            self.feedback.insert(0, Feedback(code="missing-input", message=message))
        elif anything_shown and shown_right and (failed or not output_right):
            self.feedback.insert(0, Feedback(code="hidden-inputs", message=HIDDEN_INPUTS))
        for index, test in enumerate(tests):
            if test.hidden:
                self.checks.append(Check(name=test.name, passed=index not in failed, hidden=True))
                if index in failed:
                    message = HIDDEN_TEST.format(name=test.name)
                    self.feedback.append(Feedback(code="hidden-test", message=message))
        earned = sum(test.points for index, test in enumerate(tests) if index not in failed)
        total = sum(test.points for test in tests)
        return (earned + (self.prints and output_right)) / (total + self.prints)
