"""Finds the shapes that a failed numpy operation was given, which its message often leaves out."""

import ast
import itertools
from types import FrameType, TracebackType

import numpy as np

# Operands are evaluated a second time, so only what has no effects is allowed.
HARMLESS_CALLS = {"transpose", "swapaxes", "reshape", "astype", "copy", "ones", "zeros", "array"}
HARMLESS_CALLS |= {"exp", "sqrt", "eye", "arange", "tril", "triu", "maximum", "tanh"}


def _harmless(operand: ast.expr) -> bool:
    return all(
        isinstance(node.func, ast.Attribute) and node.func.attr in HARMLESS_CALLS
        if isinstance(node, ast.Call)
        else not isinstance(node, ast.NamedExpr | ast.comprehension)
        for node in ast.walk(operand)
    )


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp():
            return [node.left, node.right]
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np" | "numpy"))):
            return node.args[:2]
        case ast.Call(func=ast.Attribute(value=receiver)):
            return [receiver, *node.args[:1]]
    return []


def _shape(operand: ast.expr, frame: FrameType) -> tuple[int, ...] | None:
    if not _harmless(operand):
        return None
    value = eval(ast.unparse(operand), frame.f_globals, dict(frame.f_locals))
    return value.shape if isinstance(value, np.ndarray) else None


def operand_shapes(entry: TracebackType, source: str) -> list[tuple[int, ...] | None]:
    positions = entry.tb_frame.f_code.co_positions()
    wanted = next(itertools.islice(positions, entry.tb_lasti // 2, None))
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.expr):
            continue
        if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == wanted:
            return [_shape(operand, entry.tb_frame) for operand in _operands(node)]
    return []
