"""Builds programs from the solution's syntax tree, and finds which of them earn the full score."""

import ast
from collections.abc import Iterable, Iterator

from kavra_sandbox import Status

from ...context import GradingContext
from .judge import judge
from .observation import observe
from .reference import Reference
from .spec import CodeSpec


def with_helpers(tree: ast.Module, helpers: str) -> str:
    """Returns the tree's source, with `helpers` in front of all but its `__future__` imports."""
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    rest = [node for node in tree.body if node not in futures]
    return "\n".join([*map(ast.unparse, futures), helpers, *map(ast.unparse, rest)])


def passing(
    spec: CodeSpec, reference: Reference, programs: Iterable[str], context: GradingContext
) -> Iterator[str]:
    """Yields the programs that pass. They share children, so they must be the author's or ours."""
    programs = list(programs)
    runs = zip(reference.runs, reference.expected, strict=True)
    run, expected = next((run, expected) for run, expected in runs if expected)
    # Nearly every one fails in the first run that grades anything, and then needs no other.
    tried = context.sandbox.run_series(programs, [run.job(spec, "")])
    for program, (outcome,) in zip(programs, tried, strict=True):
        if outcome.status is Status.OK:
            pairs = zip(expected, observe(spec, run, outcome, prints=reference.prints), strict=True)
            may_pass = all(
                wanted.accepts(got) or (wanted.is_open and not got.error and got.accepted is None)
                for wanted, got in pairs
            )
            if may_pass and judge(spec, program, context).score == 1:
                yield program
