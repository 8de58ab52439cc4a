"""Searches for a small edit that makes a wrong program pass every run. Its line is the pointer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from kavra_sandbox import TRIAL_TIMEOUT, is_plain

from ....context import GradingContext
from ....pointer import Fault, Pointer
from ....result import GradeResult, Verdict
from ..reference_cache import reference_for
from ..spec import CodeSpec
from .alignment import Alignment
from .edits import rounds_of_edits
from .source import Edit, Source
from .trials import Case, OutOfTime, Trials, Tried

SECOND_STAGE_CASES = 3
# For a program with two faults, the likeliest edits are tried in pairs.
MAX_PAIRED_COST, MAX_PAIRS, PROGRESS_BONUS = 2, 500, 1


class _Search:
    def __init__(self, trials: Trials, source: Source, before: dict[Case, Tried]) -> None:
        self._trials, self._source, self._before = trials, source, before
        failed = [case for case in trials.cases if not before[case].passed]
        passed = [case for case in trials.cases if before[case].passed]
        self.case = failed[0]
        others = [
            c for c in dict.fromkeys([failed[-1], *passed[:1], *failed, *passed]) if c != self.case
        ]
        stages = ([self.case], others[:SECOND_STAGE_CASES], others[SECOND_STAGE_CASES:])
        self._stages = [stage for stage in stages if stage]
        # What each edit gave on the first case.
        self._first_results: list[tuple[Edit, Tried]] = []

    def _passing(self, edits: Sequence[Edit], stage: int = 0) -> Iterator[Edit]:
        """Yields, in order, the edits that pass every case. Few get past the first."""
        if stage == len(self._stages):
            yield from edits
            return
        for batch in self._trials.run(self._source.text, edits, self._stages[stage]):
            if not stage:
                self._first_results += [(edit, row[0]) for edit, row in batch]
            passed = [edit for edit, row in batch if all(tried.passed for tried in row)]
            yield from self._passing(passed, stage + 1)

    def _pairs(self) -> list[Edit]:
        before = self._before[self.case]
        usable = [
            (edit, tried)
            for edit, tried in self._first_results
            if edit.cost <= MAX_PAIRED_COST and not tried.error and not edit.bypasses
        ]
        firsts = [
            (edit, edit.cost - PROGRESS_BONUS * tried.passed)
            for edit, tried in usable
            if not tried.is_like(before)
        ]
        costs = [
            (cost + other.cost, *sorted([one, other], key=lambda edit: edit.line))
            for (one, cost), (other, _) in product(firsts[:60], usable[:120])
            if one.line != other.line and not one.overlaps(other)
        ]
        pairs = {
            splices: one._replace(splices=splices)
            for _, one, other in sorted(costs, key=lambda pair: pair[0])
            if (splices := one.splices + other.splices)
        }
        return list(pairs.values())[:MAX_PAIRS]

    def _confirmed(self, edits: Sequence[Edit]) -> Edit | None:
        text, passing = self._source.text, self._passing(edits)
        return next((e for e in passing if self._trials.earns_full_score(e.applied_to(text))), None)

    def repair(self, rounds: Iterable[Sequence[Edit]]) -> Edit | None:
        found = next(filter(None, map(self._confirmed, rounds)), None)
        return found or self._confirmed(self._pairs())


def _pointer(edit: Edit, alignment: Alignment) -> Pointer | None:
    if not edit.bypasses:
        return Pointer(edit.line, edit.fault, edit.repair)
    # The edit only stops the program from using a wrong value, so the fault is where that is made.
    origin = alignment.wrong_origin(edit.bypasses)
    return Pointer(origin.lineno, Fault.VALUE) if origin else None


def _hidden_error(trials: Trials, before: dict[Case, Tried]) -> Pointer | None:
    """Points at the line that raises in hidden runs, if that line does not depend on the draw."""
    failed = [case for case in trials.cases if not before[case].passed]
    draws = [case for case in trials.cases if trials.test_of(case) == trials.test_of(failed[0])]
    errors = [before[case].error for case in (*draws, *failed)]
    lines = {error.line if error and error.type != TRIAL_TIMEOUT else None for error in errors}
    line = lines.pop()
    return Pointer(line, Fault.ERROR) if line and not lines else None


def _cannot_spy(spec: CodeSpec, program: str) -> bool:
    """Whether the learner's code can read neither an edit's text, nor another run's inputs."""
    pairs = zip(spec.parts(), spec.parts_in_use(), strict=True)
    theirs = [program, *(part.program for sample, part in pairs if part != sample)]
    return all(is_plain(text.removeprefix("\ufeff")) for text in theirs)


def find_pointer(
    spec: CodeSpec, program: str, result: GradeResult, context: GradingContext, seconds: float
) -> Pointer | None:
    is_trusted = _cannot_spy(spec, program)
    source, solution = Source.parse(program), Source.parse(spec.solution if is_trusted else "")
    if not source or not solution:
        return None
    trials = Trials(spec, reference_for(spec, context), context, seconds)
    fallback = None
    with suppress(OutOfTime):
        before = trials.first_run(source.text, is_endless=result.verdict is Verdict.TIMEOUT)
        if all(tried.passed for tried in before.values()):
            return None
        if is_trusted and not result.line:
            fallback = _hidden_error(trials, before)
        search = _Search(trials, source, before)
        tried = before[search.case]
        answer = trials.trace(source, search.case, tried.error.line if tried.error else None)
        alignment = Alignment(answer, trials.trace(solution, search.case))
        if edit := search.repair(rounds_of_edits(alignment, tried.symptom, trials.check_time)):
            return _pointer(edit, alignment) or fallback
    return fallback
