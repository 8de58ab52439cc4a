"""Reads names out of Python source. Nothing is run here."""

import ast
import re
import warnings

from ...script.scopes import global_uses

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# With these, code can reach a variable through a string.
REFLECTION = {"eval", "exec", "globals", "locals", "vars"}


def parse(source: str) -> ast.Module | None:
    """Returns None for code that does not parse. Running it tells more about why."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source.removeprefix("\ufeff"))
    except UNREADABLE:
        return None


def names_read(source: str) -> set[str]:
    """Returns the variables that the code reads without having assigned them first."""
    read: set[str] = set()
    assigned: set[str] = set()
    tree = parse(source)
    for statement in tree.body if tree else ():
        uses = global_uses(ast.Module([statement], []))
        always_binds = isinstance(statement, ast.Assign | ast.Import | ast.ImportFrom)
        read |= {use.name for use in uses if not (always_binds and use.binds)} - assigned
        assigned |= {use.name for use in uses if always_binds and use.binds}
    # The sandbox may have a newer Python, which reads what this one cannot.
    return read if tree and read.isdisjoint(REFLECTION) else set(re.findall(r"\w+", source))


def callee(expression: str) -> str:
    """Returns the function that an expression calls last, as it is written, or else ""."""
    match parse(expression.strip()):
        case ast.Module([ast.Expr(ast.Call(function))]):
            return ast.unparse(function)
    return ""
