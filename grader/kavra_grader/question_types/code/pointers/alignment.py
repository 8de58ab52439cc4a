"""Matches the values in an answer with those in the solution, on one failing case."""

import ast
from dataclasses import dataclass
from typing import Any

from .trace import ARRAYS, Trace


@dataclass(frozen=True)
class Alignment:
    answer: Trace
    solution: Trace

    def is_right(self, node: Any) -> bool:
        """Whether each value of the answer's node is one that the solution has too."""
        seen = self.answer.values.get(node, ())
        return bool(seen) and all(value.digest in self.solution.digests for value in seen)

    def is_surely_right(self, node: Any) -> bool:
        """Leaves out small numbers and the like, which often match by chance."""
        is_computed = not isinstance(node, ast.Name | ast.Constant)
        return is_computed and self.is_right(node) and self.answer.may_be(node, *ARRAYS)

    def reads_only_right_values(self, node: Any) -> bool:
        """Whether all the variables that the node reads hold values that the solution has too."""
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        return all(
            self.is_right(name) or self.answer.may_be(name, "function", "other")
            for name in names
            if name.id not in own
        )

    def strays(self, node: Any) -> bool:
        """Whether the node makes a value that the solution never has, out of right ones.

        A function that is called again and again is judged by its first wrong value.
        """
        values = self.answer.values
        wrong = (
            at for at, v in enumerate(values.get(node, ())) if v.digest not in self.solution.digests
        )
        if (at := next(wrong, None)) is None:
            return False
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        read = [value for name in names for value in values.get(name, [])[at : at + 1]]
        read = [value for value in read if value.kind not in ("function", "other")]
        return bool(read) and all(value.digest in self.solution.digests for value in read)

    def wrong_origin(self, binding: Any) -> Any:
        """Returns the variable's assignment, if it has only one and that one's value strays."""
        source = self.answer.source
        statement = source.statement(binding)
        stores = [
            node
            for node in source.nodes
            if isinstance(node, ast.Name)
            and isinstance(node.ctx, ast.Store)
            and node.id == binding.id
        ]
        is_plain = isinstance(statement, ast.Assign) and len(stores) == 1
        return statement if is_plain and self.strays(statement.value) else None
