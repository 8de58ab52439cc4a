"""Finds minus infinity in all its spellings, and arrays that hold only constants."""

import ast
import re
from collections.abc import Iterator

from ..flow import literal, origins
from ..solution import Solution
from .operations import cellwise, operation


def is_huge_literal(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute | ast.Name | ast.Call):
        return bool(re.search(r"(^|\.)inf$|^float\('-?inf|finfo\(.*\)\.min$", ast.unparse(node)))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return literal(node.left) == 10 and (literal(node.right) or 0) >= 4
    return abs(literal(node) or 0) >= 1e4


def is_fill(solution: Solution, node: ast.AST) -> bool:
    """Whether the value is minus infinity, or a large negative number in its place."""
    written = map(ast.unparse, origins(solution, node))
    return is_huge_value(solution, node) and all(re.search(r"-|\.min$", text) for text in written)


def is_huge_value(solution: Solution, node: ast.AST) -> bool:
    def signs(_: Solution, part: ast.AST) -> list[ast.AST]:
        return [part.operand] if isinstance(part, ast.UnaryOp) else []

    sources = origins(solution, node, signs)
    return bool(sources) and all(map(is_huge_literal, sources))


def constant_array_parts(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    if call := operation(solution, node, "triu", "tril", "log", "full", "full_like"):
        yield from call.args[1:2] if call.name.startswith("full") else call.args[:1]
    elif isinstance(node, ast.Subscript):
        yield node.value
    else:
        yield from cellwise(solution, node)


def is_constant_array(solution: Solution, node: ast.AST) -> bool:
    """Whether the array holds only constants, and no scores."""
    makers = ("zeros", "zeros_like", "ones", "ones_like", "tri")
    return all(
        literal(source) is not None
        or is_huge_literal(source)
        or operation(solution, source, *makers)
        for source in origins(solution, node, constant_array_parts)
    )
