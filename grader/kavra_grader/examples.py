"""Turns the Python examples in a lesson's text into programs that can be run on their own."""

import ast
import builtins
import doctest
import warnings
from typing import NamedTuple

from .script.scopes import global_uses

MAX_CHARACTERS, MAX_REMEMBERED = 4000, 200


class _Statement(NamedTuple):
    code: str
    reads: set[str]
    """What it reads before it binds it."""
    changes: set[str]


def _statements(block: str) -> list[_Statement]:
    """Reads plain code, or a console session with its prompts and output."""
    if block.lstrip().startswith(">>>"):
        block = "".join(each.source for each in doctest.DocTestParser().get_examples(block))
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(block).body
    found, lines = [], block.split("\n")
    for statement in body:
        uses = global_uses(ast.Module([statement], []))
        bound = {use.name for use in uses if use.binds}
        read = {use.name for use in uses if not use.binds}
        is_plain = isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr)
        stores = (n for n in ast.walk(statement) if isinstance(n, ast.Subscript | ast.Attribute))
        updated = {getattr(n.value, "id", "") for n in stores if isinstance(n.ctx, ast.Store)}
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
        code = "\n".join(lines[first - 1 : statement.end_lineno])
        reads = read | bound if isinstance(statement, ast.AugAssign) else read
        found.append(_Statement(code, reads if is_plain else reads - bound, bound | updated))
    return found


def _needs(statements: list[_Statement]) -> set[str]:
    needed: set[str] = set()
    for statement in reversed(statements):
        needed = (needed - statement.changes) | statement.reads
    return needed


class Examples:
    """Takes a lesson's examples in order, since one may use the variables of an earlier one."""

    def __init__(self) -> None:
        self._earlier = _statements("import numpy as np")

    def program(self, block: str) -> str | None:
        """Returns the example after the earlier statements that it needs. None for a fragment."""
        try:
            own = _statements(block) if len(block) <= MAX_CHARACTERS else []
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
        chosen, needed = own, _needs(own)
        for statement in reversed(self._earlier):
            if statement.changes & needed:
                chosen, needed = (
                    [statement, *chosen],
                    (needed - statement.changes) | statement.reads,
                )
        if not own or needed - set(vars(builtins)):
            return None
        self._earlier[1:] = [*self._earlier[1:], *own][-MAX_REMEMBERED:]
        return "\n".join(statement.code for statement in chosen) + "\n"
