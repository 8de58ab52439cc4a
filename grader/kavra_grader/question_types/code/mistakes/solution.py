"""A solution's syntax tree, with what each of its names stands for."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Self, TypeVar

from .names import Names

T = TypeVar("T")

MAX_CHARACTERS = 100_000
MAX_NODES = 5000
MAX_DEPTH = 50
RANDOM_FUNCTIONS = {
    "normal",
    "standard_normal",
    "uniform",
    "random",
    "rand",
    "randn",
    "integers",
    "randint",
}


def _walk_with_depth(tree: ast.AST) -> Iterator[tuple[ast.AST, int]]:
    stack = [(tree, 0)]
    while stack:
        node, depth = stack.pop()
        yield node, depth
        stack += [(child, depth + 1) for child in reversed(list(ast.iter_child_nodes(node)))]


def _is_data(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name), args=args):
            typed_in = name in ("array", "asarray") and args and isinstance(args[0], ast.List)
            return name in RANDOM_FUNCTIONS or bool(typed_in)
    return False


class _ExpandAugmentedAssignments(ast.NodeTransformer):
    """Turns `x /= y` into `x = x / y`, so that rules know one form. Rendering turns it back."""

    def __init__(self) -> None:
        self.in_place: set[ast.AST] = set()

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        if not isinstance(node.target, ast.Name):
            return node
        old = ast.copy_location(ast.Name(node.target.id, ast.Load()), node.target)
        value = ast.copy_location(ast.BinOp(old, node.op, node.value), node)
        statement = ast.copy_location(ast.Assign([node.target], value), node)
        self.in_place.add(statement)
        return statement


class Solution:
    def __init__(self, tree: ast.Module) -> None:
        speller = _ExpandAugmentedAssignments()
        self.tree: ast.Module = speller.visit(tree)
        self.in_place = speller.in_place
        everything = [node for node, _ in _walk_with_depth(self.tree)]
        self.names = Names(self.tree, everything)
        # `vary` may replace these, and an answer that edits its inputs has made no known mistake.
        inputs = {
            node
            for statement in self.tree.body
            if isinstance(statement, ast.Assign | ast.AnnAssign)
            and any(map(_is_data, ast.walk(statement)))
            for node in ast.walk(statement)
        }
        self.nodes = [node for node in everything if node not in inputs]
        self.expressions = [node for node in self.nodes if isinstance(node, ast.expr)]
        self.found: dict[object, Any] = {}
        self.calls_of: dict[ast.AST, list[ast.Call]] = defaultdict(list)
        for node in everything:
            if isinstance(node, ast.Call) and (function := self.names.function(node)):
                self.calls_of[function].append(node)

    def inputs(self) -> Iterator[tuple[str, str]]:
        """Yields each name that starts as a literal or random array, with the program so far."""
        assigned = set()
        for end, statement in enumerate(self.tree.body, 1):
            match statement:
                case ast.Assign([ast.Name(id=name)], value) if name not in assigned:
                    assigned.add(name)
                    if any(map(_is_data, ast.walk(value))):
                        yield name, "\n".join(map(ast.unparse, self.tree.body[:end]))

    @classmethod
    def parse(cls, source: str) -> Self | None:
        """Returns None if the solution does not parse, or is too large to search."""
        if len(source) > MAX_CHARACTERS:
            return None
        try:
            tree = ast.parse(source.removeprefix("\ufeff"))
            for count, (_, depth) in enumerate(_walk_with_depth(tree)):
                if count > MAX_NODES or depth > MAX_DEPTH:
                    return None
            # Some trees cannot be written out again, such as one with an enormous integer.
            ast.unparse(tree)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
        return cls(tree)


def cached_search(find: Callable[[Solution], T]) -> Callable[[Solution], T]:
    """Caches a search's result on the solution, since several rules need it."""

    @wraps(find)
    def remembered(solution: Solution) -> T:
        if find not in solution.found:
            solution.found[find] = find(solution)
        result: T = solution.found[find]
        return result

    return remembered
