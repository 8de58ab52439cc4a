"""A program's text together with its syntax tree, and the edits that can be made of it."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate
from textwrap import indent
from typing import Any, NamedTuple, Self

from ....pointer import Fault
from ..syntax import parse

MAX_LINES, MAX_CHARACTERS, MAX_NODES, MAX_DEPTH = 250, 16_000, 1500, 60
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# In the description of a repair, this stands for the learner's own code.
OWN_CODE = "…"


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """A small change that may mend a program."""

    node: Any
    splices: tuple[Splice, ...]
    fault: Fault
    cost: float
    """How unlikely it is that the learner made the slip that this undoes. The likeliest have 1."""
    repair: str
    line: int
    bypasses: Any = None
    """The binding of a variable that nothing reads once the edit is made."""

    def overlaps(self, other: "Edit") -> bool:
        return any(
            a.start <= b.end and b.start <= a.end for a in self.splices for b in other.splices
        )

    def applied_to(self, text: str) -> str:
        for start, end, new in sorted(self.splices, reverse=True):
            text = text[:start] + new + text[end:]
        return text


# New texts for a node, each with the fault that it undoes, its cost, and the repair's description.
Rewrites = Iterator[tuple[str, Fault, float, str]]


class Source:
    def __init__(self, text: str, tree: ast.Module, parents: dict[ast.AST, Any]) -> None:
        self.text, self.tree, self.parents = text, tree, parents
        self.nodes: list[Any] = list(parents)
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    @classmethod
    def parse(cls, program: str) -> Self | None:
        """Returns None if the program does not parse, or is too large to search."""
        text = re.sub(r"\r\n?", "\n", program.removeprefix("\ufeff")).rstrip() + "\n"
        if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES or not (tree := parse(text)):
            return None
        parents: dict[ast.AST, Any] = {}
        pending: list[tuple[ast.AST, Any, int]] = [(tree, None, 0)]
        while pending:
            node, parent, depth = pending.pop()
            if depth > MAX_DEPTH or len(parents) > MAX_NODES:
                return None
            parents[node] = parent
            children = list(ast.iter_child_nodes(node))[::-1]
            pending += [(child, node, depth + 1) for child in children if child._fields]
            # Statements such as `break` have no fields, and neither have operators.
            parents |= {c: node for c in children if not c._fields and isinstance(c, ast.stmt)}
        return cls(text, tree, parents)

    def _offset(self, line: int, column: int) -> int:
        # The tree counts columns in bytes.
        if not (text := self.lines[line - 1]).isascii():
            column = len(text.encode()[:column].decode(errors="ignore"))
        return self._starts[line - 1] + column

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def line_span(self, first: int, last: int) -> tuple[int, int]:
        return self._starts[first - 1], self._starts[last]

    def code(self, node: Any) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: Any) -> str:
        """The node's code, in brackets if an operator beside it could otherwise split it."""
        is_whole = isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.Subscript | ast.List)
        return self.code(node) if is_whole else f"({self.code(node)})"

    def ancestors(self, node: Any) -> Iterator[Any]:
        while node := self.parents.get(node):
            yield node

    def statement(self, node: Any) -> Any:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def function(self, node: Any) -> Any:
        return next((each for each in self.ancestors(node) if isinstance(each, FUNCTIONS)), None)

    def block(self, statement: Any) -> list[Any]:
        """Returns the list of statements that holds this one."""
        fields = (value for _, value in ast.iter_fields(self.parents[statement]))
        return next(each for each in fields if isinstance(each, list) and statement in each)

    def splice(self, node: Any, text: str) -> Splice:
        return Splice(self.start(node), self.end(node), text)

    def margin(self, statement: Any) -> str:
        line: str = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def starts_line(self, statement: Any) -> bool:
        return bool(len(self.margin(statement)) == statement.col_offset)

    def insertion(self, beside: Any, code: str, *, after: bool) -> Splice:
        """Puts lines before or after a statement, with the same indentation."""
        at = self.line_span(beside.lineno, beside.end_lineno)[after]
        return Splice(at, at, indent(code, self.margin(beside)) + "\n")

    def replace(self, node: Any, text: str, fault: Fault, cost: float, repair: str) -> Edit:
        is_bare = isinstance(node, ast.stmt | ast.Slice | ast.keyword)
        parent = self.parents[node]
        if isinstance(parent, ast.Subscript) and parent.slice is node:
            is_bare = True
        splice = self.splice(node, text if is_bare else f"({text})")
        return Edit(node, (splice,), fault, cost, repair, node.lineno)

    def rewritten(self, node: Any, rewrites: Rewrites) -> Iterator[Edit]:
        return (self.replace(node, *rewrite) for rewrite in rewrites)

    def wrap(self, node: Any, template: str, fault: Fault, cost: float) -> Edit:
        """Puts the node's code in place of each `…` in the template."""
        text = template.replace(OWN_CODE, self.operand(node))
        return self.replace(node, text, fault, cost, f"{OWN_CODE} → {template}")
