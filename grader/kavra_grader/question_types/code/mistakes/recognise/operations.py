"""Reads a call the same way whether it is `np.sum(x)`, `numpy.sum(x)`, `sum(x)` or `x.sum()`."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..solution import Solution

BUILTINS = {"len", "float", "int", "pow", "range", "zip"}
CASTS = ("astype", "copy", "array", "asarray", "ascontiguousarray", "float", "int", "float64")
SIZE_ATTRIBUTES = ("shape", "size", "ndim", "dtype")


@dataclass(frozen=True)
class Operation:
    """A call of a numpy function or method. A method's object counts as its first argument."""

    node: ast.Call
    name: str
    args: list[ast.expr]
    keywords: dict[str, ast.expr]

    def argument(self, index: int, keyword: str) -> ast.expr | None:
        return self.args[index] if index < len(self.args) else self.keywords.get(keyword)


def operation(solution: Solution, node: ast.AST, *names: str) -> Operation | None:
    """Returns `node` as an operation, if it calls one of these names with at least one argument."""
    if not isinstance(node, ast.Call) or solution.names.function(node):
        return None
    imports, args = solution.names.imports, node.args
    match node.func:
        case ast.Name(id=name) if name in imports or name in BUILTINS or "*" in imports:
            name = imports.get(name, name).rpartition(".")[2]
        case ast.Attribute(value=owner, attr=name):
            root = owner
            while isinstance(root, ast.Attribute):
                root = root.value
            if not (isinstance(root, ast.Name) and root.id in imports):
                args = [owner, *args]
        case _:
            return None
    if name not in names or not args:
        return None
    return Operation(node, name, args, {k.arg: k.value for k in node.keywords if k.arg})


def called_name(node: ast.AST) -> str:
    """Returns the name in a plain call such as `f(x)`, and otherwise an empty string."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(value=ast.Name(id="self"), attr=name)):
            return name.lower()
    return ""


def is_size(solution: Solution, node: ast.AST) -> bool:
    match node:
        case ast.Subscript(value=value):
            return is_size(solution, value)
        case ast.Attribute(attr=name):
            return name in SIZE_ATTRIBUTES
    return bool(operation(solution, node, "len", "shape", "size"))


def casts(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    """A step for `trace`, through casts and copies, which change no value."""
    if call := operation(solution, node, *CASTS):
        yield call.args[0]


def cellwise(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    """A step for `trace`, through arithmetic that leaves each cell in its place."""
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.MatMult):
        yield from (node.left, node.right)
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif call := operation(solution, node, "where"):
        yield from call.args[1:]
    elif call := operation(solution, node, "maximum", "clip", "sqrt", *CASTS):
        yield call.args[0]


def contents(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    """A step for `trace`, into every operand whose values are used, and not only its shape."""
    like = operation(solution, node, "ones_like", "zeros_like")
    if isinstance(node, ast.expr | ast.keyword) and not like and not is_size(solution, node):
        children = ast.iter_child_nodes(node)
        yield from (child for child in children if isinstance(child, ast.expr | ast.keyword))
