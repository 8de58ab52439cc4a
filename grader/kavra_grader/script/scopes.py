"""Finds every place at which a program names one of its globals."""

import ast
from dataclasses import dataclass, field
from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Use:
    name: str
    node: Any
    binds: bool
    imported: str = ""
    """The dotted name that an import binds to this name."""


@dataclass
class _Scope:
    node: ast.AST
    outer: "_Scope | None" = None
    bound: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)

    def is_global(self, name: str, *, from_within: bool = False) -> bool:
        if not self.outer:
            return True
        # Code inside a method does not see the names of its class's body.
        if not (from_within and isinstance(self.node, ast.ClassDef)):
            if name in self.declared_global:
                return True
            if name in self.bound:
                return False
        return self.outer.is_global(name, from_within=True)


def _imports(node: ast.Import | ast.ImportFrom) -> list[Use]:
    uses = []
    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.ImportFrom):
            uses.append(Use(name, alias, True, f"{node.module}.{alias.name}"))
        else:
            uses.append(Use(name, alias, True, alias.name if alias.asname else name))
    return uses


def _uses_at(node: ast.AST) -> list[Use]:
    match node:
        case ast.Name():
            return [Use(node.id, node, not isinstance(node.ctx, ast.Load))]
        case ast.Import() | ast.ImportFrom():
            return _imports(node)
        case ast.Global():
            return [Use(name, node, False) for name in node.names]
        case ast.MatchMapping(rest=str(name)):
            return [Use(name, node, True)]
    # A function, a class, a caught exception or a capture in a pattern.
    bound = None if isinstance(node, ast.alias) else getattr(node, "name", None)
    return [Use(bound, node, True)] if isinstance(bound, str) else []


def _children(node: ast.AST, scope: _Scope) -> list[tuple[ast.AST, _Scope]]:
    """Returns the node's children, each with the scope in which it is evaluated."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        inner = _Scope(node, scope)
        if not isinstance(node, ast.ClassDef):
            signature = ast.iter_child_nodes(node.args)
            inner.bound = {part.arg for part in signature if isinstance(part, ast.arg)}
        body = set(node.body if isinstance(node.body, list) else [node.body])
        return [(child, inner if child in body else scope) for child in children]
    if isinstance(node, COMPREHENSIONS):
        inner, first = _Scope(node, scope), node.generators[0]
        rest = [first.target, *first.ifs, *(child for child in children if child is not first)]
        return [(first.iter, scope), *((child, inner) for child in rest)]
    if isinstance(node, ast.NamedExpr):
        home = scope
        while home.outer and isinstance(home.node, COMPREHENSIONS):
            home = home.outer
        return [(node.target, home), (node.value, scope)]
    return [(child, scope) for child in children]


def global_uses(tree: ast.Module) -> list[Use]:
    found: list[tuple[Use, _Scope]] = []
    pending: list[tuple[ast.AST, _Scope]] = [(tree, _Scope(tree))]
    while pending:
        node, scope = pending.pop()
        if isinstance(node, ast.Global):
            scope.declared_global.update(node.names)
        for use in _uses_at(node):
            found.append((use, scope))
            if use.binds:
                scope.bound.add(use.name)
        pending += reversed(_children(node, scope))
    return [use for use, scope in found if scope.is_global(use.name)]
