"""An edit maps nodes of a solution to their replacements; rendering gives the new program."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from .runtime import DEFINITIONS
from .solution import Solution

Edit = dict[ast.AST, ast.AST]


def code(template: str, **parts: ast.AST | float | None) -> ast.expr:
    """Parses an expression, and puts `parts` in place of those names. `_np` in it is numpy."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            part = parts.get(node.id, node)
            return part if isinstance(part, ast.AST) else ast.Constant(part)

    filled: ast.expr = Fill().visit(ast.parse(template, mode="eval").body)
    return filled


def together(edits: Iterable[Edit]) -> Edit:
    return {node: new for edit in edits for node, new in edit.items()}


def _in_place(statement: ast.AST) -> ast.AST:
    match statement:
        case ast.Assign([ast.Name() as target], ast.BinOp(ast.Name(id=name), op, right)):
            return ast.AugAssign(target, op, right) if name == target.id else statement
    return statement


def render(solution: Solution, edit: Edit, *, with_definitions: bool = True) -> str:
    """Writes out the edited program. A replacement may contain the node that it replaces."""
    needed: dict[str, None] = {}

    def copy(node: Any, replacing: frozenset[ast.AST]) -> Any:
        if isinstance(node, list):
            return [copy(item, replacing) for item in node]
        if not isinstance(node, ast.AST):
            return node
        if node in edit and node not in replacing:
            return copy(edit[node], replacing | {node})
        if isinstance(node, ast.Name) and node.id in DEFINITIONS:
            needed.update({DEFINITIONS["_np"]: None, DEFINITIONS[node.id]: None})
        build: Callable[..., Any] = type(node)
        new = build(**{name: copy(value, replacing) for name, value in ast.iter_fields(node)})
        # `ast.unparse` asks statements for their line.
        new.lineno = 0
        return _in_place(new) if node in solution.in_place else new

    tree = copy(solution.tree, frozenset())
    futures = [i for i, s in enumerate(tree.body, 1) if getattr(s, "module", "") == "__future__"]
    start = max(futures, default=0)
    if with_definitions:
        tree.body[start:start] = ast.parse("\n".join(needed)).body
    return ast.unparse(tree) + "\n"
