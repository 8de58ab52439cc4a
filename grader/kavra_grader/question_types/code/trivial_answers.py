"""Tries answers that do no work, such as an empty function, and reports those that pass."""

from collections.abc import Iterable, Iterator

from kavra_sandbox import Status

from ...context import GradingContext
from .judge import judge
from .observation import observe
from .reference import Reference
from .spec import CodeSpec


def passing(
    spec: CodeSpec, reference: Reference, programs: Iterable[str], context: GradingContext
) -> Iterator[str]:
    """Yields those of the programs that earn the full score. They must be the author's or ours."""
    programs = list(programs)
    run, expected = next(
        pair for pair in zip(reference.runs, reference.expected, strict=True) if pair[1]
    )
    # Nearly every one fails in the first run, which can share a child with the others'.
    tried = context.sandbox.run_series(programs, [run.job(spec, "")])
    for program, (outcome,) in zip(programs, tried, strict=True):
        if outcome.status is Status.OK:
            pairs = zip(expected, observe(spec, run, outcome, prints=reference.prints), strict=True)
            may_pass = all(
                wanted.accepts(got) if got.error or not wanted.is_open else True
                for wanted, got in pairs
            )
            if may_pass and judge(spec, program, context).score == 1:
                yield program
