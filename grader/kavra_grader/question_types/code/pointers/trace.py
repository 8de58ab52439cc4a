"""What a program's expressions gave in one run, as far as choosing edits needs to know it."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from kavra_sandbox import Call, Module

from .source import FUNCTIONS, Source

NOTE, TAKE = "_kavra_note", "_kavra_notes"
TAKE_NOTES = Call(f"{TAKE}()")
ARRAYS = frozenset({"array", "mask"})
NUMBERS = frozenset({"int", "float"})
SEQUENCES = frozenset({"list", "tuple", "str"})
# Inside these, a value cannot be noted, or the tree has no reliable positions.
CLOSED = (ast.JoinedStr, ast.pattern, ast.arguments)


class Value(NamedTuple):
    kind: str
    shape: tuple[int, ...]
    digest: int
    """Equal for values that are equal but for rounding."""


@cache
def recorder() -> Module:
    text = (files(__package__) / "recorder.py").read_text(encoding="utf-8")
    return Module("kavra.recorder", text, (NOTE, TAKE))


def _gives_value(source: Source, node: Any) -> bool:
    parent = source.parents[node]
    if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
        return False
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return False
    if isinstance(node, ast.Tuple) and any(isinstance(item, ast.Slice) for item in node.elts):
        return False
    if node in (getattr(parent, field, None) for field in ("func", "annotation", "returns")):
        return False
    return not any(isinstance(each, CLOSED) for each in source.ancestors(node))


def instrumented(source: Source) -> str:
    """Returns the program with a note of each value. An error at its top level is swallowed."""
    numbers = {node: number for number, node in enumerate(source.nodes)}

    def note(node: ast.AST, value: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(NOTE), [ast.Constant(numbers[node]), value], [])

    def rebuilt(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(rebuilt, node))
        if not isinstance(node, ast.AST) or node not in numbers:
            return node
        new: Any = copy(node)
        for name, value in ast.iter_fields(node):
            setattr(new, name, rebuilt(value))
        if isinstance(node, FUNCTIONS):
            new.body[:0] = [ast.Expr(note(arg, ast.Name(arg.arg))) for arg in node.args.args]
        return note(node, new) if _gives_value(source, node) else new

    body = [s for s in rebuilt(source.tree).body if getattr(s, "module", "") != "__future__"]
    handler = ast.ExceptHandler(None, None, [ast.Pass()])
    return ast.unparse(ast.Try(body or [ast.Pass()], [handler], [], []))


def _notes(source: Source, taken: object) -> Iterator[tuple[Any, list[Value]]]:
    """The program could have forged these, so each is checked."""
    for entry in taken if isinstance(taken, list) else ():
        match entry:
            case (int(number), [*seen]) if 0 <= number < len(source.nodes):
                values = []
                for each in seen:
                    match each:
                        case (str(kind), tuple(shape), int(digest)):
                            if all(type(side) is int for side in shape):
                                values.append(Value(kind, shape, digest))
                if values:
                    yield source.nodes[number], values


class Trace:
    """`at_top_level` and `in_call` are the recorder's notes. `raised_at` is a line."""

    def __init__(
        self, source: Source, at_top_level: object, in_call: object, raised_at: int | None = None
    ) -> None:
        self.source, self.raised_at = source, raised_at
        self.values = dict(_notes(source, at_top_level))
        self._variables: dict[Any, dict[str, Any]] = {}
        if in_call is not None:
            # What a function gave when the learner tried it at top level is beside the point.
            self.values = {n: seen for n, seen in self.values.items() if not source.function(n)}
            self.values |= _notes(source, in_call)

    def first(self, node: Any) -> Value | None:
        return self.values[node][0] if node in self.values else None

    def may_be(self, node: Any, *kinds: str) -> bool:
        """True also where the node's value is not known."""
        return node not in self.values or any(seen.kind in kinds for seen in self.values[node])

    def axes(self, node: Any) -> int:
        """The most axes that the node's value had. An unknown value may have any."""
        return max((len(seen.shape) for seen in self.values.get(node, ())), default=3)

    @cached_property
    def digests(self) -> set[int]:
        return {value.digest for seen in self.values.values() for value in seen}

    @cached_property
    def raising(self) -> Any:
        """The innermost statement that raised, if one did."""
        statements = (node for node in self.source.nodes if isinstance(node, ast.stmt))
        line = self.raised_at or 0
        return [None, *(s for s in statements if s.lineno <= line <= (s.end_lineno or 0))][-1]

    @cached_property
    def ran(self) -> set[Any]:
        """The statements that began to run."""
        noted = (node for node in self.values if isinstance(node, ast.expr))
        return {*map(self.source.statement, noted), self.raising} - {None}

    @cached_property
    def statements(self) -> list[Any]:
        """The statements of the functions that ran, and of the top level, if it has run any."""
        source = self.source
        entered = set(map(source.function, self.ran))
        return [
            node
            for node in source.nodes
            if isinstance(node, ast.stmt) and source.function(node) in entered
            if not isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom))
        ]

    @cached_property
    def expressions(self) -> list[Any]:
        """The expressions of the statements that ran, without the cells of typed-in data."""
        source = self.source

        def is_data(node: Any) -> bool:
            cells = [each for each in ast.walk(node) if isinstance(each, ast.Constant)]
            return isinstance(node, ast.List) and len(cells) > 4

        data = {inner for node in source.nodes if is_data(node) for inner in ast.walk(node)}
        return [
            node
            for node in source.nodes
            if _gives_value(source, node) and node not in data
            if source.statement(node) in self.ran
        ]

    @cached_property
    def _bindings(self) -> dict[Any, list[tuple[str, Any]]]:
        """For each function, and None for the top level: each name with a node that binds it."""
        found: dict[Any, list[tuple[str, Any]]] = defaultdict(list)
        for node in self.source.nodes:
            if isinstance(node, ast.arg):
                found[self.source.function(node)].append((node.arg, node))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                found[self.source.function(node)].append((node.id, node))
        return found

    def variables(self, at: Any) -> dict[str, Any]:
        """Returns the variables that may have a value at this node, each with its last binding."""
        source, statement = self.source, self.source.statement(at)
        if statement in self._variables:
            return self._variables[statement]
        function = source.function(statement)
        found = self._variables[statement] = dict(self._bindings[None]) if function else {}
        for name, node in self._bindings[function]:
            binder = source.statement(node)
            is_local = isinstance(source.parents[node], ast.comprehension | ast.arguments)
            if binder.lineno < statement.lineno or (binder is statement and is_local):
                found[name] = node
        return found

    def values_of(self, binding: Any) -> list[Value]:
        """What a variable held after this binding of it, as far as that was noted."""
        source, parent = self.source, self.source.parents[binding]
        if isinstance(binding, ast.arg):
            return self.values.get(binding, [])
        if isinstance(parent, ast.Assign):
            return self.values.get(parent.value, [])
        scope = source.function(binding)
        reads = (
            node
            for node in self.reads.get(binding.id, ())
            if node in self.values and node.lineno >= binding.lineno
            if source.function(node) is scope
        )
        return self.values.get(next(reads, None), [])

    @cached_property
    def reads(self) -> dict[str, list[ast.Name]]:
        found = defaultdict(list)
        for node in self.source.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                found[node.id].append(node)
        return dict(found)

    @cached_property
    def unused(self) -> set[str]:
        """The variables that are given a value, which nothing reads."""
        names = {name for bound in self._bindings.values() for name, _ in bound}
        return names - set(self.reads) - {"_"}
