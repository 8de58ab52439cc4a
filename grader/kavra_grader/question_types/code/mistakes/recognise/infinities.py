"""Minus infinity in all its spellings, and arrays that hold only it and other constants."""

import ast
import re
from collections.abc import Iterator

from ..flow import literal, origins
from ..solution import Solution
from .operations import cellwise, operation


def is_huge(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute | ast.Name | ast.Call):
        return bool(re.search(r"(^|\.)inf$|^float\('-?inf|finfo\(.*\)\.min$", ast.unparse(node)))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return literal(node.left) == 10 and (literal(node.right) or 0) >= 4
    return abs(literal(node) or 0) >= 1e4


def is_fill(solution: Solution, node: ast.AST) -> bool:
    """Minus infinity, or a number that stands in for it."""
    written = map(ast.unparse, origins(solution, node))
    return is_vast(solution, node) and all(re.search(r"-|\.min$", text) for text in written)


def is_vast(solution: Solution, node: ast.AST) -> bool:
    def signs(_: Solution, part: ast.AST) -> list[ast.AST]:
        return [part.operand] if isinstance(part, ast.UnaryOp) else []

    sources = origins(solution, node, signs)
    return bool(sources) and all(map(is_huge, sources))


def building(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    if call := operation(solution, node, "triu", "tril", "log", "full", "full_like"):
        yield from call.args[1:2] if call.name.startswith("full") else call.args[:1]
    elif isinstance(node, ast.Subscript):
        yield node.value
    else:
        yield from cellwise(solution, node)


def is_blank(solution: Solution, node: ast.AST) -> bool:
    """Holds no scores, only constants."""
    makers = ("zeros", "zeros_like", "ones", "ones_like", "tri")
    return all(
        literal(source) is not None or is_huge(source) or operation(solution, source, *makers)
        for source in origins(solution, node, building)
    )
