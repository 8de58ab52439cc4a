"""Finds a causal mask's triangle: `tril`, `triu`, their indices, or a comparison of positions."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..edits import Edit, code
from ..flow import literal, origins, trace
from ..solution import Solution, cached_search
from .infinities import is_huge_literal
from .masks import fills, masks
from .operations import Operation, casts, contents, operation
from .reductions import without_new_axis
from .transposes import transpose

MASK_WORDS = re.compile("mask|causal|allow|visible|future|nedensel|izin")
LOWER = ("tril", "tril_indices", "tril_indices_from", "tri")
UPPER = ("triu", "triu_indices", "triu_indices_from")


@dataclass(frozen=True)
class Triangle:
    """A triangle in the solution. Each field after `node` is an edit that makes it wrong."""

    node: ast.expr
    mirrored: Edit
    inverted: Edit
    one_less: Edit
    one_more: Edit
    without_offset: Edit
    """Empty unless the queries start later than the keys, as they do with a cache."""


def _from_call(call: Operation) -> Triangle | None:
    lower, index = call.name in LOWER, 2 if call.name == "tri" else 1
    offset, causal = call.argument(index, "k") or code("0"), 0 if lower else 1
    if literal(offset) not in (None, causal) or isinstance(offset, ast.UnaryOp):
        return None

    def drawn(diagonal: str, *, other_side: bool = False) -> Edit:
        k = code(diagonal, k=offset)
        name = call.name
        if other_side and name != "tri":
            name = ("triu" if lower else "tril") + name[4:]
        rest = [keyword for keyword in call.node.keywords if keyword.arg != "k"]
        if len(call.args) > index:
            args = [*call.args[:index], k, *call.args[index + 1 :]]
        else:
            args, rest = call.args, [*rest, ast.keyword("k", k)]
        new = ast.Call(code(f"_np.{name}"), args, rest)
        return {call.node: code("x == 0", x=new) if other_side and name == "tri" else new}

    # `tri` has no upper twin, so its other side is the negation of another `tri`.
    mirror, invert = ("-k - 1", "k") if index == 2 else ("-k", "k + 1" if lower else "k - 1")
    return Triangle(
        call.node,
        drawn(mirror, other_side=True),
        drawn(invert, other_side=True),
        drawn("k - 1"),
        drawn("k + 1"),
        drawn(str(causal)) if literal(offset) is None else {},
    )


def _positions(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    if inner := without_new_axis(solution, node):
        yield inner
    elif turned := transpose(solution, node):
        yield turned.operand
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        yield from (node.left, node.right)
    else:
        yield from casts(solution, node)


def _from_comparison(solution: Solution, node: ast.Compare) -> Triangle | None:
    def counts(side: ast.AST) -> bool:
        sources = origins(solution, side, _positions)
        grids = (
            source.value if isinstance(source, ast.Subscript) else source for source in sources
        )
        return any(operation(solution, grid, "arange", "indices") for grid in grids)

    left, op, right = node.left, node.ops[0], node.comparators[0]
    ordered = len(node.ops) == 1 and isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
    if not ordered or not counts(left) or not counts(right):
        return None
    # A causal mask either allows `key <= query` or hides `key > query`.
    key, query = (left, right) if isinstance(op, ast.LtE | ast.Gt) else (right, left)
    sign = "<=" if isinstance(op, ast.LtE | ast.GtE) else ">"

    def drawn(template: str) -> Edit:
        return {node: code(template.replace("?", sign), key=key, query=query)}

    offset = any(
        isinstance(part, ast.BinOp) or len(getattr(part, "args", [])) == 2
        for side in (left, right)
        for part in trace(solution, side, _positions)
        if isinstance(part, ast.BinOp) or operation(solution, part, "arange")
    )
    return Triangle(
        node,
        drawn("query ? key"),
        drawn("~(key ? query)"),
        drawn("key ? query - 1"),
        drawn("key ? query + 1"),
        drawn("key - _np.min(key) ? query - _np.min(query)") if offset else {},
    )


@cached_search
def triangles(solution: Solution) -> list[Triangle]:
    """Finds the triangles that are masks, judging by their use or their name."""
    hiding = masks(solution) + fills(solution)
    used = {node for mask in hiding for node in trace(solution, mask.source, contents)}
    found = []
    for node in solution.expressions:
        call = operation(solution, node, *LOWER, *UPPER)
        triangle = _from_call(call) if call else None
        if isinstance(node, ast.Compare):
            triangle = _from_comparison(solution, node)
        if triangle and (
            node in used
            or MASK_WORDS.search(solution.names.labels(node))
            or any(map(is_huge_literal, ast.walk(node)))
        ):
            found.append(triangle)
    # With two in one function it is a sliding window, whose edges these edits would mix up.
    scopes = [solution.names.scope(triangle.node) for triangle in found]
    windows = {solution.names.scope(t.node) for t in found if t.without_offset}
    return [
        t for t, s in zip(found, scopes, strict=True) if scopes.count(s) == 1 or s not in windows
    ]
