"""Edits that borrow a step or an expression from the solution, in the learner's own variables."""

import ast
import re
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import product
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import OWN_CODE, Edit
from ..trace import ARRAYS, NUMBERS, Value
from .calls import name_of
from .translation import Translator

OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.IfExp)
STEPS = (*OPERATIONS, ast.Call, ast.Subscript, ast.Attribute, ast.ListComp, ast.Tuple)
MAX_MISSING, MAX_STEP_NODES = 60, 45
# What it costs that the answer's value is equal to the solution's, or has only its shape or kind.
EQUAL, EQUAL_BY_CHANCE, SAME_SHAPE, SAME_KIND = 0, 0.4, 0.7, 1.4
# The worse the value fits, the smaller a step must be to be tried on it.
MAX_STEP_SIZES = {EQUAL: MAX_STEP_NODES, EQUAL_BY_CHANCE: 12, SAME_SHAPE: 12, SAME_KIND: 5}
CONDITIONS = ("{} and …", "… and {}", "{} or …")


def _size(node: ast.AST) -> int:
    return sum(isinstance(each, ast.expr) for each in ast.walk(node))


def _fit(own: Value | None, theirs: Value | None) -> float | None:
    if not own or not theirs:
        return None
    if own.digest == theirs.digest:
        return EQUAL if own.kind in ARRAYS | {"float"} else EQUAL_BY_CHANCE
    if (own.kind, own.shape) == (theirs.kind, theirs.shape):
        return SAME_SHAPE
    is_numeric = {own.kind, theirs.kind} <= ARRAYS | NUMBERS | {"list"}
    return SAME_KIND if own.kind == theirs.kind or is_numeric else None


def _is_guard_or_update(statement: Any) -> bool:
    match statement:
        case ast.AugAssign() | ast.Expr() | ast.Assign([ast.Subscript()]) | ast.If(_, [_], []):
            return _size(statement) <= MAX_STEP_NODES
    return False


class _Borrowing:
    def __init__(self, alignment: Alignment) -> None:
        self._alignment = alignment
        self._answer, self._solution = alignment.answer, alignment.solution
        self._source = alignment.answer.source
        self._translator = cache(partial(Translator, alignment))
        parents = self._source.parents
        self._used = [n for n in self._answer.expressions if not isinstance(parents[n], ast.Expr)]

    def _texts(self, at: Any, theirs: Any, hole: Any = None) -> list[tuple[str, float]]:
        return self._translator(self._source.statement(at)).texts(theirs, hole)

    @cached_property
    def _missing(self) -> list[Any]:
        """The solution's expressions that give a value which the answer never has."""
        values, own = self._solution.values, self._answer.digests
        return [
            node
            for node in self._solution.expressions
            if isinstance(node, STEPS) and _size(node) <= MAX_STEP_NODES
            if any(value.digest not in own for value in values.get(node, ()))
        ][:MAX_MISSING]

    def _step_around(self, step: Any, hole: Any) -> Iterator[Edit]:
        source, size = self._solution.source, _size(step) - _size(hole)
        before = source.text[source.start(step) : source.start(hole)]
        repair = f"… → {before}…{source.text[source.end(hole) : source.end(step)]}"
        for node in self._used:
            fit = _fit(self._answer.first(node), self._solution.first(hole))
            if fit is None or size > MAX_STEP_SIZES[fit] or isinstance(node, ast.Constant):
                continue
            for template, cost in self._texts(node, step, hole)[: 1 if fit == SAME_KIND else 3]:
                text = template.replace(OWN_CODE, self._source.operand(node))
                cost += 1.8 + fit + size / 25
                yield self._source.replace(node, text, Fault.MISSING_STEP, cost, repair)

    def added_steps(self) -> Iterator[Edit]:
        """Does to one of the answer's values what the solution does to a value like it."""
        for step in self._missing:
            for hole in ast.walk(step):
                seen = self._solution.first(hole)
                is_data = seen and seen.kind not in ("other", "function")
                if is_data and hole is not step and not isinstance(hole, ast.Constant):
                    yield from self._step_around(step, hole)

    def _in_place_of(self, node: Any) -> Iterator[Edit]:
        starts_right = self._alignment.reads_only_right_values(node)
        fault = Fault.VALUE if starts_right else Fault.FUNCTION
        variables, parent = self._answer.variables(node), self._source.parents[node]
        read = {name for each in ast.walk(node) if (name := getattr(each, "id", "")) in variables}
        is_printed = isinstance(parent, ast.Call) and name_of(parent.func) == "print"
        is_whole = is_printed or isinstance(parent, ast.stmt)
        for theirs in self._missing:
            fit = _fit(self._answer.first(node), self._solution.first(theirs))
            if not is_whole and fit in (None, SAME_KIND):
                continue
            for text, cost in self._texts(node, theirs)[:3]:
                # Otherwise the edit would only skip a faulty line further up.
                if starts_right or read <= set(re.findall(r"\w+", text)):
                    cost += 2.4 + (fit or SAME_SHAPE) / 2 + _size(theirs) / 40
                    repair = f"… → {self._solution.source.code(theirs)}"
                    yield self._source.replace(
                        node, text, fault, cost + (not starts_right) / 2, repair
                    )

    def right_values(self) -> Iterator[Edit]:
        """Puts a value of the solution where the answer makes a wrong one out of right ones."""
        for node in self._used:
            if not self._alignment.is_surely_right(node):
                yield from self._in_place_of(node)

    def added_statements(self) -> Iterator[Edit]:
        source, places = self._solution.source, sorted(self._answer.ran, key=self._source.start)
        for theirs, at in product(filter(_is_guard_or_update, source.nodes), places):
            margin, repair = (
                f"\n{source.margin(theirs)}",
                f"+ {source.code(theirs).splitlines()[0]}",
            )
            for text, cost in self._texts(at, theirs)[:3]:
                splice = self._source.insertion(at, text.replace(margin, "\n"), after=False)
                yield Edit(at, (splice,), Fault.MISSING_STEP, 2.4 + cost, repair, at.lineno)

    def added_conditions(self) -> Iterator[Edit]:
        source, parents = self._solution.source, self._source.parents
        tests = [node for node in self._used if getattr(parents[node], "test", None) is node]
        comparisons = (node for node in source.nodes if isinstance(node, ast.Compare))
        for theirs, node, shape in product(comparisons, tests, CONDITIONS):
            repair = f"… → {shape.format(source.code(theirs))}"
            for text, cost in self._texts(node, theirs):
                new = shape.format(f"({text})").replace(OWN_CODE, self._source.operand(node))
                yield self._source.replace(node, new, Fault.CONDITION, 2 + cost, repair)


def edits(alignment: Alignment) -> Iterator[Edit]:
    borrowing = _Borrowing(alignment)
    yield from borrowing.added_conditions()
    yield from borrowing.added_statements()
    yield from borrowing.right_values()
    yield from borrowing.added_steps()
