"""Runs an answer on the given inputs and on each hidden draw, in one child where that is safe."""

from collections.abc import Iterator
from typing import NamedTuple

from kavra_sandbox import Outcome, Status

from ...context import GradingContext
from .observation import Observation, observe
from .reference import Reference
from .spec import CodeSpec

FINISHED = (Status.OK, Status.ERROR)


class Ran(NamedTuple):
    outcome: Outcome
    seen: list[Observation]
    """Empty if the run hit a limit."""


def run_each(
    spec: CodeSpec, program: str, reference: Reference, context: GradingContext
) -> Iterator[Ran]:
    """One for each run. A hidden run in a shared child counts only if it passes.

    So whatever costs points or is shown comes from a run that was the first in its child.
    """
    prints, compare, sizes = reference.prints, spec.compare, reference.sizes
    jobs = [
        run.job(spec, program, size[prints:])
        for run, size in zip(reference.runs, sizes, strict=True)
    ]

    def ran(number: int, outcome: Outcome) -> Ran:
        if outcome.status not in FINISHED:
            return Ran(outcome, [])
        calls, size = len(jobs[number].calls), sizes[number][0] if prints else None
        return Ran(outcome, observe(outcome, calls, compare, prints=prints, size=size))

    def passes(number: int, run: Ran) -> bool:
        if run.outcome.status is not Status.OK or run.outcome.unassigned:
            return False
        pairs = zip(reference.expected[number], run.seen, strict=True)
        return all(wanted.matches(got, compare) for wanted, got in pairs)

    shared = context.run_answer_sharing(jobs[0], jobs[1:])
    yield (run := ran(0, shared[0]))
    # After one failure more are likely, and each would be read twice.
    passing = passes(0, run)
    for number in range(1, len(jobs)):
        if passing := passing and number < len(shared):
            passing = passes(number, run := ran(number, shared[number]))
        yield run if passing else ran(number, context.run_answer(jobs[number]))
