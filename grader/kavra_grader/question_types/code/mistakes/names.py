"""Resolves a name to the values that it may have where it is read."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

Position = tuple[int, int]


def _key(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id="self"), attr=name):
            return f"self.{name}"
    return None


class Names:
    def __init__(self, tree: ast.Module, nodes: Sequence[ast.AST]) -> None:
        self.tree = tree
        self.parent = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.imports: dict[str, str] = {}
        """From a local name to the dotted name that it imports; `*` to the module."""
        self.functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        self._bound: dict[object, list[tuple[Position, ast.AST, ast.AST]]] = defaultdict(list)
        for node in nodes:
            self._record(node)

    def _record(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names=aliases):
                self.imports |= {alias.asname or alias.name: alias.name for alias in aliases}
            case ast.ImportFrom(module=module, names=aliases):
                self.imports |= {a.asname or a.name: f"{module}.{a.name}" for a in aliases}
            case ast.arg(arg=name):
                self._bound[self.scope(node), name].append(((0, 0), node, node))
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._bind(target, value, node, value)
            case (
                ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.NamedExpr(target=target, value=value)
            ):
                self._bind(target, value, node, value)
            case ast.For(target=target) | ast.comprehension(target=target):
                self._bind(target, node, node, target)

    def _bind(self, target: ast.expr, value: ast.AST, statement: ast.AST, after: ast.expr) -> None:
        if key := _key(target):
            scope = self.tree if "." in key else self.scope(target)
            position = (after.end_lineno or 0, after.end_col_offset or 0)
            self._bound[scope, key].append((position, value, statement))
        elif isinstance(target, ast.Tuple | ast.List):
            for index, part in enumerate(target.elts):
                item = value
                if isinstance(value, ast.Tuple | ast.List) and len(value.elts) == len(target.elts):
                    item = value.elts[index]
                elif isinstance(value, ast.expr):
                    item = ast.Subscript(value, ast.Constant(index), ast.Load())
                self._bind(part, item, statement, after)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def scope(self, node: ast.AST) -> ast.AST:
        around = (a for a in self.ancestors(node) if isinstance(a, ast.FunctionDef | ast.Lambda))
        return next(around, self.tree)

    def function(self, call: ast.Call) -> ast.FunctionDef | None:
        """Returns the called function, if the solution defines it."""
        return self.functions.get((_key(call.func) or "").removeprefix("self."))

    def definitions(self, node: ast.AST) -> list[ast.AST]:
        """Values, parameters or loops that a name may come from, the latest first."""
        key = _key(node)
        if key is None or not isinstance(node, ast.expr) or node not in self.parent:
            return []
        scope = own = self.scope(node)
        while (scope, key) not in self._bound and scope is not self.tree:
            scope = self.scope(scope)
        around = set(self.ancestors(node))
        found = []
        for position, value, statement in reversed(self._bound.get((scope, key), [])):
            if scope is own and position > (node.lineno, node.col_offset):
                continue
            found.append(value)
            branch = self.parent[statement]
            if not isinstance(branch, ast.If) or branch in around:
                break
        return found

    def same(self, one: ast.AST, other: ast.AST) -> bool:
        """Whether two expressions are written alike, and a name means the same in both."""
        alike = ast.dump(one) == ast.dump(other)
        return alike and self.definitions(one) == self.definitions(other)

    def labels(self, node: ast.AST) -> str:
        """The names that the author gave to an expression and to the function it is in."""
        words: list[str] = []
        for ancestor in self.ancestors(node):
            if isinstance(ancestor, ast.Assign):
                words += map(ast.unparse, ancestor.targets)
            elif isinstance(ancestor, ast.FunctionDef):
                words.append(ancestor.name)
        return " ".join(words).lower()
