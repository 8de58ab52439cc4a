"""The learner's library: the earlier exercises whose functions a question uses."""

import ast
import warnings
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Part:
    """One earlier exercise, which runs as a module before the answer."""

    question: str
    lesson: str
    provides: tuple[str, ...]
    uses: tuple[str, ...]
    program: str
    data: tuple[tuple[str, str], ...] = ()
    """The name and the JSON of each data file."""
    exact: bool = True
    """False if its tests accept other values than the solution's, by `check` or `up_to`."""


@lru_cache(maxsize=512)
def signatures(program: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """Returns each function with its parameters, without defaults, which may be part of a key."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(program.removeprefix("\ufeff")).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        body = []
    defined = {node.name: node.args for node in body if isinstance(node, ast.FunctionDef)}
    return tuple(
        f"{name}({', '.join(each.arg for each in found.args + found.kwonlyargs)})"
        if (found := defined.get(name))
        else name
        for name in names
    )
