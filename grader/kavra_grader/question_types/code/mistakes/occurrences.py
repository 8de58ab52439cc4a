"""Applies an edit everywhere and in each place alone, since a learner may do either."""

import ast
from collections.abc import Iterator, Sequence

from .edits import Edit, code, together
from .solution import Solution

MAX_CALLS = 4


def _separate_calls(solution: Solution, node: ast.AST) -> list[ast.Call]:
    """The calls of the nearest function around `node` that is used more than once."""
    for _ in range(MAX_CALLS):
        calls = solution.calls_of.get(solution.names.scope(node), [])
        if len(calls) != 1:
            return calls[:MAX_CALLS]
        node = calls[0]
    return []


def _only_in_call(call: ast.Call, edit: Edit) -> Edit:
    choice = "new if _kavra_inside else old"
    switched: Edit = {old: code(choice, new=new, old=old) for old, new in edit.items()}
    return switched | {call: code("_kavra_within(lambda: call)", call=call)}


def all_then_each(edits: Sequence[Edit]) -> Iterator[Edit]:
    yield together(edits)
    if len(edits) > 1:
        yield from edits


def each_use(solution: Solution, edit: Edit) -> Iterator[Edit]:
    """Applies the edit to one call of a shared function, as an answer may inline each call."""
    if edit and all(isinstance(node, ast.expr) for node in edit):
        for call in _separate_calls(solution, next(iter(edit))):
            yield _only_in_call(call, edit)


def all_then_each_use(solution: Solution, edits: Sequence[Edit]) -> Iterator[Edit]:
    yield from all_then_each(edits)
    for edit in edits:
        yield from each_use(solution, edit)
