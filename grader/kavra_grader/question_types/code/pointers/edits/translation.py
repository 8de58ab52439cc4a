"""Writes the solution's code in the variables that an answer has at one statement."""

import ast
from functools import cache
from itertools import islice, product
from typing import Any

from ..alignment import Alignment
from ..source import OWN_CODE

MAX_TEXT, MAX_DEFINITION_DEPTH, MAX_GUESSES = 600, 5, 6


class Translator:
    """A variable of the solution stands for the answer's that has the same value."""

    def __init__(self, alignment: Alignment, statement: Any) -> None:
        self._answer, self._solution = alignment.answer, alignment.solution
        variables = self._answer.variables(statement)
        self._held = {name: self._answer.values_of(at) for name, at in variables.items()}
        self._cache: dict[Any, list[tuple[str, float]]] = {}
        self.texts = cache(self._texts)

    def _variable(self, node: ast.Name, depth: int) -> list[tuple[str, float]]:
        """Returns what may stand for a variable of the solution, each with an added cost."""
        seen, binding = self._solution.first(node), self._solution.variables(node).get(node.id)
        if binding is None or isinstance(self._solution.source.parents[binding], ast.comprehension):
            return [(node.id, 0)]
        same = [
            name
            for name, held in self._held.items()
            if held and seen and held[0].digest == seen.digest
        ]
        if same:
            return [(name, 0) for name in sorted(same, key=node.id.__ne__)[:2]]
        if isinstance(binding, ast.arg) and node.id in self._held:
            return [(node.id, 0.1)]
        found = []
        if (definition := self._definition(binding)) and depth < MAX_DEFINITION_DEPTH:
            found = [
                (f"({text})", cost + 0.2)
                for text, cost in self.texts(definition, depth=depth + 1)[:1]
            ]
        alike = [
            name
            for name, held in self._held.items()
            if not held or not seen or held[0][:2] == seen[:2]
        ]
        return found + [(name, 0.6) for name in alike[::-1][:3]]

    def _definition(self, binding: Any) -> Any:
        parents = self._solution.source.parents
        match parents[binding], parents[parents[binding]]:
            case ast.Assign(value=value), _:
                return value
            case ast.Tuple(targets), ast.Assign(value=ast.Tuple(values)) if len(targets) == len(
                values
            ):
                return values[targets.index(binding)]
            case ast.Tuple(targets), ast.Assign(value=value):
                return value, targets.index(binding)
        return None

    def _texts(self, node: Any, hole: Any = None, depth: int = 0) -> list[tuple[str, float]]:
        """Returns ways to write the node, the likeliest first. `…` stands for the `hole`."""
        if isinstance(node, tuple):
            return [
                (f"({text})[{node[1]}]", cost) for text, cost in self.texts(node[0], depth=depth)
            ]
        source = self._solution.source
        holes = [hole] if hole else []
        if isinstance(hole, ast.Name):
            holes = [n for n in ast.walk(node) if getattr(n, "id", None) == hole.id]
        inside = {inner for each in holes for inner in ast.walk(each)}
        names = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n not in inside]
        for name in names:
            if name not in self._cache:
                self._cache[name] = self._variable(name, depth)
        choices = {name.id: self._cache[name] for name in names[::-1]}
        found = []
        for chosen in islice(product(*choices.values()), 4 * MAX_GUESSES):
            written = dict(zip(choices, chosen, strict=True))
            splices = [source.splice(name, written[name.id][0]) for name in names]
            splices += [source.splice(each, OWN_CODE) for each in holes]
            text, offset = source.code(node), source.start(node)
            for start, end, new in sorted(splices, reverse=True):
                text = text[: start - offset] + new + text[end - offset :]
            if len(text) <= MAX_TEXT:
                found.append((text, sum(cost for _, cost in chosen)))
        return sorted(found, key=lambda pair: pair[1])[:MAX_GUESSES]
