"""Explains slips that raise no exception, and that show only in a wrong program's text."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ...result import Feedback, GradeResult, Verdict, as_code
from ...translation import gettext
from .python_errors import CARET, DECIMAL_COMMA
from .syntax import parse

GIVES_NONE = gettext(
    "Line {line} uses the result of {name}, but that is always `None`. Call it on a line of its "
    "own, or use something that makes a new value, such as `sorted`."
)
# Methods that change their object in place.
IN_PLACE = {"sort", "append", "extend", "reverse", "shuffle", "fill", "fill_diagonal", "remove"}
MODULES = {"np", "numpy", "torch"}
WRONG = (Verdict.WRONG, Verdict.PARTIAL, Verdict.ERROR)


def _call_giving_none(node: Any) -> str:
    match node:
        case ast.Call(ast.Name("print")):
            return "print"
        case ast.Call(ast.Attribute(ast.Name(owner), name)) if owner in MODULES:
            return name if name == "fill_diagonal" else ""
        case ast.Call(ast.Attribute(attr=name)) if name in IN_PLACE:
            return name
    return ""


def _has_decimal_comma(node: Any) -> bool:
    """Finds `x = 0,5` and `print(x * 0,5)`. In any other call, the comma may well be meant."""
    match node:
        case ast.Assign([ast.Name()], ast.Tuple(parts)) | ast.Call(ast.Name("print"), parts):
            pass
        case ast.BinOp(right=ast.Tuple(parts)) | ast.Return(ast.Tuple(parts)):
            pass
        case _:
            return False
    for before, after in pairwise(parts):
        while isinstance(before, ast.BinOp):
            before = before.right
        while isinstance(after, ast.BinOp):
            after = after.left
        is_whole = all(type(getattr(each, "value", None)) is int for each in (before, after))
        if is_whole and (before.lineno, before.end_col_offset) == (
            after.lineno,
            after.col_offset - 1,
        ):
            return True
    return False


def _always_returns(block: list[ast.stmt]) -> bool:
    match block[-1:]:
        case [ast.Return(value)]:
            return value is not None and getattr(value, "value", True) is not None
        case [ast.If(_, body, orelse)]:
            return _always_returns(body) and _always_returns(orelse)
    return False


def _advice(tree: ast.Module, solution: str, has_none: bool) -> Iterator[Feedback]:
    nodes: list[Any] = list(ast.walk(tree))
    if any(map(_has_decimal_comma, nodes)):
        yield Feedback(code="decimal-comma", message=DECIMAL_COMMA)
    if "^" not in solution and any(isinstance(node, ast.BitXor) for node in nodes):
        yield Feedback(code="caret", message=CARET)
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    used = (n.value for n in nodes if isinstance(n, ast.Return | ast.Assign | ast.Subscript))
    for call in used if has_none else ():
        if (name := _call_giving_none(call)) and name not in own:
            message = GIVES_NONE.format(line=getattr(call, "lineno", 0), name=as_code(name))
            yield Feedback(code="gives-none", message=message)
            return


def with_source_advice(result: GradeResult, solution: str, program: str) -> GradeResult:
    if result.verdict not in WRONG or not (tree := parse(program)):
        return result
    codes = {item.code for item in result.feedback}
    has_none = bool(codes & {"no-return", "none"}) or "None" in result.stdout
    found = [item for item in _advice(tree, solution, has_none) if item.code not in codes]
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    untrue = {"no-return", "none"} if any(item.code == "gives-none" for item in found) else set()
    if functions and all(_always_returns(function.body) for function in functions):
        untrue.add("no-return")
    feedback = [*(item for item in result.feedback if item.code not in untrue), *found]
    return result.model_copy(update={"feedback": tuple(feedback)})
