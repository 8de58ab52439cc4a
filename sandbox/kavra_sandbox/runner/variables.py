"""Notes the value that each line of a program makes, for a learner who runs it without grading."""

import ast
import reprlib
import time
from itertools import islice
from typing import Any

import numpy as np

from .protocol import MAX_VARIABLES

NOTE = "__kavra_note__"
# A line in a loop is described in its first rounds only, since that takes far longer than it does.
MAX_ROUNDS, MAX_SECONDS = 100, 0.05
MAX_GLIMPSE, MAX_CELLS = 120, 12
BLOCKS = ("body", "orelse", "finalbody")


class _InOrder(reprlib.Repr):
    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """reprlib sorts the keys, but a program may depend on their order."""
        if x and level <= 0:
            return "{...}"
        pairs = islice(x.items(), self.maxdict)
        items = [f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for k, v in pairs]
        return "{" + ", ".join(items + ["..."] * (len(x) > self.maxdict)) + "}"


_SHORT = _InOrder()
_SHORT.maxstring = _SHORT.maxother = MAX_GLIMPSE
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = 8
_SHORT.maxlevel = 3


def _glimpse(value: Any) -> str:
    if isinstance(value, np.ndarray):
        options: Any = {"precision": 3, "threshold": MAX_CELLS, "edgeitems": 2, "separator": ", "}
        text = np.array2string(value, **options, suppress_small=True)
    elif type(value).__name__ == "DataFrame":
        text = _SHORT.repr(value.head(MAX_CELLS).to_dict("list"))
    elif type(value).__name__ == "Series":
        text = _SHORT.repr(value.head(MAX_CELLS).to_dict())
    else:
        text = _SHORT.repr(value.item() if isinstance(value, np.generic) else value)
    text = text if isinstance(value, str) else " ".join(text.split())
    return text if len(text) <= MAX_GLIMPSE else f"{text[:MAX_GLIMPSE]}…"


def _described(value: Any) -> list[object]:
    """Returns the type, the shape or the length, the dtype and a glimpse."""
    kind, size, dtype = type(value).__name__, "", ""
    if type(value).__module__.partition(".")[0] in ("numpy", "torch", "pandas", "scipy"):
        if not isinstance(value, np.generic) and hasattr(value, "shape"):
            size, dtype = str(tuple(value.shape)), str(getattr(value, "dtype", ""))
    elif type(value) in (list, tuple, dict, set, str):
        size = str(len(value))
    return [kind, size, dtype, _glimpse(value)]


class Notes:
    def __init__(self) -> None:
        self._rounds: dict[tuple[int, str], int] = {}
        self._values: dict[tuple[int, str], list[object]] = {}
        self._seconds = 0.0

    def __call__(self, line: int, name: str, value: Any) -> Any:
        rounds = self._rounds[line, name] = self._rounds.get((line, name), 0) + 1
        is_first = rounds == 1 and len(self._values) < MAX_VARIABLES
        is_again = (line, name) in self._values and self._seconds < MAX_SECONDS
        if (is_first or (is_again and rounds <= MAX_ROUNDS)) and (name or value is not None):
            started = time.perf_counter()
            try:
                self._values[line, name] = [*_described(value), rounds]
            except Exception:
                self._values[line, name] = [type(value).__name__, "", "", "", rounds]
            self._seconds += time.perf_counter() - started
        return value

    def take(self) -> list[list[object]]:
        """Returns what was noted since the last call, by line."""
        taken = [[*key, *value, self._rounds[key]] for key, value in self._values.items()]
        self._rounds, self._values = {}, {}
        return sorted(taken, key=lambda entry: entry[:1])


NOTES = Notes()


def _noted(at: Any, name: str, value: ast.expr) -> ast.expr:
    arguments = [ast.Constant(at.lineno), ast.Constant(name), value]
    return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), arguments, []), at)


def _variables(target: Any) -> list[str]:
    match target:
        case ast.Name(name):
            return [name]
        case ast.Attribute(ast.Name("self"), name) if not name.startswith("_"):
            return [f"self.{name}"]
        case ast.Subscript(inner) | ast.Starred(inner):
            return _variables(inner)
        case ast.Tuple(parts) | ast.List(parts):
            return [name for part in parts for name in _variables(part)]
    return []


def _notes_of(at: Any, names: list[str]) -> list[ast.stmt]:
    notes: list[ast.stmt] = []
    for name in dict.fromkeys(names):
        owner, _, attribute = name.partition(".")
        value: ast.expr = ast.Name(owner, ast.Load())
        value = ast.Attribute(value, attribute, ast.Load()) if attribute else value
        notes.append(ast.copy_location(ast.Expr(_noted(at, name, value)), at))
    return notes


def _with_notes(statement: Any, *, at_top_level: bool) -> list[ast.stmt]:
    changed = []
    match statement:
        case ast.Assign(targets):
            changed = [name for target in targets for name in _variables(target)]
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            changed = _variables(target)
        case ast.Expr(ast.Call(ast.Attribute(owner, "append" | "extend" | "sort" | "add"))):
            changed = _variables(owner) if getattr(owner, "id", "") != "np" else []
        case ast.Expr(value) if at_top_level and not isinstance(value, ast.Constant):
            statement.value = _noted(statement, "", value)
        case ast.Return(ast.expr() as value):
            statement.value = _noted(statement, "return", value)
        case ast.For(target):
            statement.body[:0] = _notes_of(statement, _variables(target))
        case ast.FunctionDef(args=arguments):
            names = [each.arg for each in arguments.args + arguments.kwonlyargs]
            at = int(ast.get_docstring(statement) is not None)
            statement.body[at:at] = _notes_of(statement, [n for n in names if n != "self"])
    return [statement, *_notes_of(statement, changed)]


def add_notes(tree: ast.Module) -> None:
    """Rewrites the tree, so that each assignment, argument and result is noted."""
    # Inner blocks come first, so that no note is itself noted.
    for node in reversed(list(ast.walk(tree))):
        for field in BLOCKS:
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [n for s in block for n in _with_notes(s, at_top_level=node is tree)]
    ast.fix_missing_locations(tree)
