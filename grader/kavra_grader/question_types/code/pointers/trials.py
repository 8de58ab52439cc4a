"""Runs edited programs in the sandbox, and judges them here, as an answer is judged."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kavra_sandbox import Job, Outcome, Raised, Status

from ....context import GradingContext
from ....pointer import Fault
from ....question import AuthoringError
from ..checks import with_checks
from ..judge import judge
from ..observation import Observation, observe
from ..reference import Reference
from ..run_plan import Run
from ..spec import CodeSpec
from .source import Edit, Source
from .trace import NOTE, TAKE, TAKE_NOTES, Trace, instrumented, recorder

# A longer batch saves forks, but delays the edit that ends the search.
BATCH_SECONDS, BATCH_PROGRAMS = 0.035, 100
# An edit may take this many times as long as the answer did, and never less than MIN_SECONDS.
SLOWER_THAN_ANSWER, MIN_SECONDS = 6, 0.004
# The answer itself gets this share of the question's time limit, and less if it ran out of time.
FIRST_RUN_SHARE, ENDLESS_SHARE = 1 / 20, 1 / 400
TRACE_SLOWDOWN = 10


class OutOfTime(Exception):
    """The search has used up its time."""


@dataclass(frozen=True)
class Case:
    """One graded thing: a run's printed output, or one of its calls."""

    run: int
    position: int
    """The index among the run's observations."""


@dataclass(frozen=True)
class Tried:
    passed: bool
    error: Raised | None
    seen: Observation | None = None

    def is_like(self, other: "Tried") -> bool:
        return bool(self.seen and other.seen and other.seen.equals(self.seen))

    @property
    def symptom(self) -> Fault | None:
        """The kind of fault that this result suggests by itself."""
        if not self.seen or self.error:
            return None
        if self.seen.changed:
            return Fault.IN_PLACE
        is_empty = self.seen.raw is None or (self.seen.printed and not self.seen.raw)
        return Fault.LOST_RESULT if is_empty else None


class Trials:
    def __init__(
        self, spec: CodeSpec, reference: Reference, context: GradingContext, seconds: float
    ) -> None:
        self.spec, self.reference, self._context = spec, reference, context
        self._deadline = time.monotonic() + seconds
        self._seconds_each = MIN_SECONDS
        self.cases = [
            Case(run, position)
            for run, expected in enumerate(reference.expected)
            for position in range(len(expected))
        ]

    def _run_of(self, case: Case) -> Run:
        """The case's run, with no call but its own."""
        run, call = self.reference.runs[case.run], case.position - self.reference.prints
        return replace(run, planned_calls=run.planned_calls[call : call + 1] if call >= 0 else ())

    def test_of(self, case: Case) -> int | None:
        return next((planned.test for planned in self._run_of(case).planned_calls), None)

    def _job(self, case: Case) -> Job:
        size = self.reference.sizes[case.run][case.position]
        return self._run_of(case).job(self.spec, "", [size])

    def _judged(self, case: Case, outcome: Outcome) -> Tried:
        error = outcome.error or next((call.error for call in outcome.calls), None)
        if outcome.status is not Status.OK or outcome.unassigned:
            return Tried(False, error)
        run, wanted = self._run_of(case), self.reference.expected[case.run][case.position]
        sizes = [self.reference.sizes[case.run][case.position]]
        seen = observe(self.spec, run, outcome, prints=not run.planned_calls, sizes=sizes)
        if run.planned_calls and self.spec.tests[run.planned_calls[0].test].check:
            self.check_time()
            try:
                seen = with_checks(self.spec, run, [wanted], seen, self._context.sandbox.run)
            except AuthoringError:
                return Tried(False, error)
        return Tried(wanted.accepts(seen[0]), error, seen[0])

    def check_time(self) -> None:
        """Raises OutOfTime, or Cancelled if more urgent work waits for the sandbox."""
        self._context.sandbox.check_cancel()
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def _batch(
        self, programs: Sequence[str], jobs: Sequence[Job], each: float
    ) -> list[list[Outcome]]:
        self.check_time()
        return self._context.sandbox.run_trials(programs, jobs, each=each, total=BATCH_SECONDS)

    def first_run(self, program: str, *, is_endless: bool) -> dict[Case, Tried]:
        """Runs the answer as it is. Its speed sets the limit for edits, which may loop for ever."""
        each = self.spec.limits.seconds * (ENDLESS_SHARE if is_endless else FIRST_RUN_SHARE)
        started = time.monotonic()
        if not (rows := self._batch([program], list(map(self._job, self.cases)), each)):
            raise OutOfTime
        mean = (time.monotonic() - started) / len(self.cases)
        self._seconds_each = min(max(SLOWER_THAN_ANSWER * mean, MIN_SECONDS), each)
        pairs = zip(self.cases, rows[0], strict=True)
        return {case: self._judged(case, outcome) for case, outcome in pairs}

    def run(
        self, program: str, edits: Sequence[Edit], cases: Sequence[Case]
    ) -> Iterator[list[tuple[Edit, list[Tried]]]]:
        """Yields the edits batch by batch, each with a result for each case."""
        jobs, done = list(map(self._job, cases)), 0
        while batch := edits[done : done + BATCH_PROGRAMS]:
            programs = [edit.applied_to(program) for edit in batch]
            rows = self._batch(programs, jobs, self._seconds_each)
            # Equal outcomes are one object, and are judged once.
            distinct = {id(o): (c, o) for row in rows for c, o in zip(cases, row, strict=True)}
            judged = {key: self._judged(*pair) for key, pair in distinct.items()}
            yield [(e, [judged[id(o)] for o in row]) for e, row in zip(batch, rows, strict=False)]
            # A batch that breaks its child reports nothing, and its first edits are given up.
            done += len(rows) or BATCH_PROGRAMS // 4

    def trace(self, source: Source, case: Case, raised_at: int | None = None) -> Trace:
        job = self._job(case)
        calls = (TAKE_NOTES, *job.calls, TAKE_NOTES)
        job = replace(
            job, calls=calls, modules=(*job.modules, recorder()), imports=(*job.imports, NOTE, TAKE)
        )
        rows = self._batch([instrumented(source)], [job], self._seconds_each * TRACE_SLOWDOWN)
        taken = [call.value for row in rows for call in row[0].calls] or [None]
        return Trace(source, taken[0], taken[2] if len(taken) > 2 else None, raised_at)

    def earns_full_score(self, program: str) -> bool:
        """Grades the program as an answer, in children of its own."""
        self._context.sandbox.check_cancel()
        return judge(self.spec, program, self._context).score == 1
