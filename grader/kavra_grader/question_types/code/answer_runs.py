"""Runs an answer on the visible inputs and on each hidden draw, in one child where that is safe."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kavra_sandbox import Outcome, Status

from ...context import GradingContext
from .checks import with_checks
from .forbid import guarded_rules
from .observation import Observation, observe
from .reference import Reference
from .sampling import with_distributions
from .spec import CodeSpec

FINISHED = (Status.OK, Status.ERROR)


class AnswerRun(NamedTuple):
    outcome: Outcome
    seen: list[Observation]
    """Empty if the run hit a limit."""


def run_each(
    spec: CodeSpec, program: str, reference: Reference, context: GradingContext
) -> Iterator[AnswerRun]:
    """Yields each run of the reference. A hidden run in a shared child counts only if it passes.

    So whatever costs points or is shown comes from a run that was the first in its child.
    """
    prints, runs, expected = reference.prints, reference.runs, reference.expected
    pairs = zip(runs, reference.sizes, strict=True)
    jobs = [run.job(spec, program, sizes[prints:]) for run, sizes in pairs]
    if rules := guarded_rules(spec):
        jobs = [replace(job, forbidden=rules) for job in jobs]

    def checked(at: int, outcome: Outcome) -> AnswerRun:
        if outcome.status not in FINISHED:
            return AnswerRun(outcome, [])
        seen = observe(spec, runs[at], outcome, prints=prints, sizes=reference.sizes[at])
        seen = with_checks(spec, runs[at], expected[at], seen, context.run_answer)
        return AnswerRun(outcome, seen)

    def sampled(at: int, run: AnswerRun) -> AnswerRun:
        if not run.seen or not (calls := reference.random_calls):
            return run
        arguments = (runs[at], jobs[at], expected[at], run.seen, context.run_answer, calls)
        return AnswerRun(run.outcome, with_distributions(spec, *arguments))

    def passes(at: int, run: AnswerRun) -> bool:
        if run.outcome.status is not Status.OK or run.outcome.unassigned:
            return False
        # A random result is judged in children of its own, so here it need only be there.
        return all(
            not (got.error or got.changed) if wanted.distribution else wanted.accepts(got)
            for wanted, got in zip(expected[at], run.seen, strict=True)
        )

    shared = context.run_answer_sharing(jobs[0], jobs[1:])
    yield sampled(0, run := checked(0, shared[0]))
    # After one failure more are likely, and each would be read twice.
    passing = passes(0, run)
    for at in range(1, len(jobs)):
        if passing := passing and at < len(shared):
            passing = passes(at, run := checked(at, shared[at]))
        yield sampled(at, run if passing else checked(at, context.run_answer(jobs[at])))
