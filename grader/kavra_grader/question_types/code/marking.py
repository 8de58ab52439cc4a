"""Turns the runs of an answer into a score and feedback."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from kavra_sandbox import CallResult, Outcome, Raised

from ...compare import wording
from ...compare.size import size_of
from ...result import Check, Feedback, as_code
from ...translation import gettext
from . import errors
from .hidden_failures import HiddenFailures
from .observation import Observation
from .roundings import roundings
from .run_plan import PlannedCall, Run
from .shown_tests import about, beside, feedback_on, graded_check, written_names
from .spec import CodeSpec

MISSING_INPUT = gettext(
    "Keep the assignment to {name}, outside any function. We try your program with other "
    "values too."
)
OTHER_INPUTS = gettext("Output for other inputs")
HIDDEN_OUTPUT = gettext("Output for hidden inputs")
FORBIDDEN = gettext("your program uses something that this exercise does not allow.")
# Two messages count as the same if they differ only in these.
PARTICULARS = re.compile(r"^, at `.*?`|(`+).*?\1|\d+")


@dataclass
class Marking:
    """Collects an answer's runs in order, the given one first, and scores them."""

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
    _remarks: dict[int, Feedback] = field(default_factory=dict)
    _unassigned: set[str] = field(default_factory=set)
    _hidden: HiddenFailures = field(default_factory=HiddenFailures)
    _given: list[Observation] = field(default_factory=list)
    _told: set[tuple[str, ...]] = field(default_factory=set)

    def add(
        self, run: Run, outcome: Outcome, expected: list[Observation], got: list[Observation]
    ) -> None:
        self._unassigned.update(outcome.unassigned)
        pairs = list(zip(expected, got, strict=True))
        if run.role == "given":
            self._given = got
        if self.prints:
            self._add_output(run, outcome, *pairs.pop(0))
        calls = outcome.calls or [CallResult(error=outcome.error)] * len(pairs)
        for planned, call, (wanted, given) in zip(run.planned_calls, calls, pairs, strict=True):
            if not (passed := wanted.accepts(given)):
                self._failed_tests.add(planned.test)
            if run.role == "given":
                self._show_test(planned, call, wanted, given)
            elif not passed:
                self._add_hidden_failure(planned, call, given)

    def _tell_once(self, items: Iterable[Feedback], about: str = "", error: str = "") -> None:
        """Most faults fail several tests in the same way, and then only the first is described."""
        for item in items:
            words = PARTICULARS.sub("", item.message.own.removeprefix(about))
            if (key := (item.code, words, error)) not in self._told:
                self._told.add(key)
                self.feedback.append(item)

    def _add_hidden(self, test: int | None, got: Observation) -> None:
        # An empty or a false result is the same for many inputs without being typed in.
        given_checks = (check for check in self.checks if check.name != OTHER_INPUTS)
        may_be_typed = all(check.passed for check in given_checks) and (
            got.printed or (not isinstance(got.raw, bool | None) and size_of(got.value) > 0)
        )
        same = (given.printed == got.printed and given.equals(got) for given in self._given)
        self._hidden.add(test, raised=bool(got.error), repeats_given=may_be_typed and any(same))

    def _explain_output(self, wanted: Observation, given: Observation) -> None:
        explain_output = partial(wanted.compare.explain_output, wanted.value, given.value)
        self.feedback += explain_output(roundings(self.spec.solution))
        self._output_items = len(self.feedback)
        if self.feedback and self.feedback[0].code == "rounding":
            # Wrong numbers can land near the right ones, so the hidden runs must bear it out.
            self._without_rounding = explain_output(None)

    def _only_rounded(self, wanted: Observation, given: Observation) -> bool:
        if given.error:
            return False
        decimals = roundings(self.spec.solution)
        feedback = wanted.compare.explain_output(wanted.value, given.value, decimals)
        return not feedback or feedback[0].code == "rounding"

    def _add_output(
        self, run: Run, outcome: Outcome, wanted: Observation, given: Observation
    ) -> None:
        compare = wanted.compare
        passed = wanted.accepts(given) and not outcome.unassigned
        if run.role == "given":
            self._given_output_right = passed
            if not passed:
                self._explain_output(wanted, given)
            elif wanted.raw != given.raw:
                self.feedback += compare.ignored_output(wanted.value, given.value)
        else:
            self._hidden_outputs.append(passed)
            if not passed:
                self._add_hidden(None, given)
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
                actual=beside(
                    wanted.raw, outcome.stdout + (errors.account(error) if error else "")
                ),
                arrays=() if error else compare.output_arrays(wanted.value, given.value),
            )
            self.checks.append(check)
            if error:
                self.shown_errors.append(error)
                self.feedback += errors.advice(error, self.program)

    def _show_test(
        self, planned: PlannedCall, call: CallResult, wanted: Observation, got: Observation
    ) -> None:
        test = self.spec.tests[planned.test]
        self.checks.append(check := graded_check(test, planned, call, wanted, got))
        if check.passed:
            return
        found = feedback_on(self.spec, test, call, wanted, got)
        self._tell_once(found, test.name.get("en"), call.error.type if call.error else "")
        if call.error and not got.accepted:
            self.first_error = self.first_error or call.error
            self.shown_errors.append(call.error)
            self._tell_once(errors.advice(call.error, self.program))

    def _add_hidden_failure(self, planned: PlannedCall, call: CallResult, got: Observation) -> None:
        """Keeps what may be told of a hidden test: a check's message or a broken rule."""
        test = self.spec.tests[planned.test]
        self._add_hidden(planned.test, got)
        if got.remark and got.remark.code == "check":
            self._remarks.setdefault(planned.test, about(test, "check", got.remark.message))
        elif call.error and call.error.is_forbidden_use:
            self._remarks.setdefault(planned.test, about(test, "forbidden", FORBIDDEN))

    def finish(self) -> float:
        """Adds the feedback on the hidden runs, and returns the score."""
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
        elif anything_shown and shown_right and (failed - set(self._remarks) or not output_right):
            self.feedback.insert(0, self._hidden.summary())
        for index, test in enumerate(tests):
            if test.hidden:
                self.checks.append(Check(name=test.name, passed=index not in failed, hidden=True))
        self.feedback += self._hidden.of_tests(tests)
        for index, remark in sorted(self._remarks.items()):
            self._tell_once([remark], tests[index].name.get("en"))
        earned = sum(test.points for index, test in enumerate(tests) if index not in failed)
        total = sum(test.points for test in tests)
        return (earned + (self.prints and output_right)) / (total + self.prints)
