"""Compiles a program with its inputs replaced, and describes the exceptions that it raises."""

import ast
import linecache
import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from types import CodeType
from typing import Any

from .forbidden import add_guards
from .operands import operand_shapes
from .variables import add_notes

FILENAME = "main.py"
INPUTS = "__inputs__"
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
# Maps the file name of each loaded library module to the module's name.
MODULES: dict[str, str] = {}


class NotDefined(ImportError):
    """A library module does not define a function that it should export."""

    def __init__(self, module: str, function: str) -> None:
        super().__init__(f"{module} defines no function {function}")
        self.origin = (module, function, None)


def _top_level(block: list[ast.stmt]) -> Iterator[tuple[list[ast.stmt], ast.stmt]]:
    for statement in list(block):
        if isinstance(statement, ast.With | ast.Try) or (
            isinstance(statement, ast.If) and ast.unparse(statement.test) in MAIN_GUARDS
        ):
            yield from _top_level(statement.body)
        else:
            yield block, statement


def _bound(target: ast.expr) -> list[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return [name for element in target.elts for name in _bound(element)]
    if isinstance(target, ast.Starred):
        return _bound(target.value)
    return [target.id] if isinstance(target, ast.Name) else []


def _overridden(statement: ast.stmt, sources: dict[str, str]) -> ast.stmt:
    """Wraps an assignment so that the job's inputs overwrite the names that it binds.

    The statement still runs, as it may bind other names or draw from a shared generator. Its
    errors are ignored, as it may build on an input that now has another shape.
    """
    position: Any = {"lineno": statement.lineno, "col_offset": 0}
    overrides: list[ast.stmt] = []
    for name, source in sources.items():
        inputs, key = ast.Name(INPUTS, ast.Load(), **position), ast.Constant(source, **position)
        value = ast.Subscript(inputs, key, ast.Load(), **position)
        overrides.append(ast.Assign([ast.Name(name, ast.Store(), **position)], value, **position))
    anything = ast.ExceptHandler(None, None, [ast.Pass(**position)], **position)
    return ast.Try([statement], [anything], [], overrides, **position)


def _replace_inputs(tree: ast.Module, names: list[str]) -> list[str]:
    """Replaces each name's first assignment. Returns the names that are never assigned."""
    left = list(names)
    for block, statement in _top_level(tree.body):
        if not isinstance(statement, ast.Assign | ast.AnnAssign) or not statement.value:
            continue
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        found = [name for target in targets for name in _bound(target) if name in left]
        if found:
            # In `y = q = ...`, q is another name for y.
            chained = [target.id for target in targets if isinstance(target, ast.Name)]
            aliases = {alias: name for name in found if name in chained for alias in chained}
            sources = aliases | {name: name for name in found}
            block[block.index(statement)] = _overridden(statement, sources)
            left = [name for name in left if name not in found]
    return left


def register_source(source: str, filename: str) -> str:
    """Normalises the source, and puts it in linecache so that tracebacks can quote it."""
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return source


@cache
def compile_module(name: str, source: str) -> CodeType:
    filename = f"library/{name}.py"
    MODULES[filename] = name
    return compile(register_source(source, filename), filename, "exec", dont_inherit=True)


@lru_cache(maxsize=1)
def syntax_tree(source: str) -> ast.Module:
    """Parses a program. The statelessness check and the first run with inputs share the tree."""
    return ast.parse(source, FILENAME)


@lru_cache(maxsize=1)
def compile_program(
    source: str, inputs: tuple[str, ...], *, guarded: bool, noted: bool = False
) -> tuple[CodeType, list[str]]:
    """Returns the bytecode, and the inputs that the program never assigns."""
    source = register_source(source, FILENAME)
    if not inputs and not guarded and not noted:
        return compile(source, FILENAME, "exec", dont_inherit=True), []
    tree = syntax_tree(source)
    # The tree is about to be modified, so it must not be reused.
    syntax_tree.cache_clear()
    unassigned = _replace_inputs(tree, list(inputs))
    if guarded:
        add_guards(tree)
    if noted:
        add_notes(tree)
    return compile(tree, FILENAME, "exec", dont_inherit=True), unassigned


def _is_own(filename: str) -> bool:
    return filename == FILENAME or filename in MODULES


def _keep_own_frames(summary: traceback.TracebackException) -> None:
    pending = [summary]
    while pending:
        current = pending.pop()
        current.stack[:] = [frame for frame in current.stack if _is_own(frame.filename)]
        pending += filter(None, (current.__cause__, current.__context__))
        pending += current.exceptions or []


def _shapes(error: BaseException) -> list[tuple[int, ...] | None]:
    own, entry = None, error.__traceback__
    while entry:
        own = entry if _is_own(entry.tb_frame.f_code.co_filename) else own
        entry = entry.tb_next
    if own and isinstance(error, ValueError):
        with suppress(Exception):
            lines = linecache.getlines(own.tb_frame.f_code.co_filename)
            return operand_shapes(own, "".join(lines))
    return []


def _origin(error: BaseException, stack: traceback.StackSummary) -> tuple[object, ...] | None:
    if isinstance(error, NotDefined):
        return error.origin
    if isinstance(error, SyntaxError) and error.filename in MODULES:
        return MODULES[error.filename], "", error.lineno or 1
    if not stack or (filename := stack[-1].filename) not in MODULES:
        return None
    # A comprehension or a lambda has a frame of its own, and no name to go by.
    named = [f.name for f in stack if f.filename == filename and not f.name.startswith("<")]
    return MODULES[filename], "".join(named[-1:]), stack[-1].lineno


def _package(error: BaseException) -> str:
    """The package that the program's innermost line called into, if that is written in Python."""
    package = ""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        called = str(frame.f_globals.get("__name__")).partition(".")[0]
        is_own = _is_own(frame.f_code.co_filename) or frame.f_code.co_filename == "<call>"
        package = "" if is_own else package or called
    return package


def class_names(error: BaseException) -> list[str]:
    return [f"{base.__module__}.{base.__name__}"[:200] for base in type(error).__mro__[:30]]


def describe(error: BaseException) -> dict[str, Any]:
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    _keep_own_frames(summary)
    line = next((f.lineno for f in reversed(summary.stack) if f.filename == FILENAME), None)
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        line = error.lineno
    return {
        "type": type(error).__name__[:100],
        "message": str(summary)[:1000],
        "trace": "".join(summary.format())[-8000:],
        "line": line,
        "shapes": _shapes(error),
        "origin": _origin(error, summary.stack),
        "package": _package(error),
        "classes": class_names(error),
    }
