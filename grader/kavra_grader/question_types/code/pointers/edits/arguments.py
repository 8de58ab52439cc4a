"""Edits of a call's arguments: its axis, its keywords, and their number and order."""

import ast
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import FUNCTIONS, Edit
from .calls import name_of, receiver_of

_REDUCTIONS = """
    sum mean max min amax amin var std prod norm any all argmax argmin cumsum sort argsort
    concatenate stack repeat flip take take_along_axis squeeze expand_dims median append roll split
"""
_CREATORS = """
    zeros ones empty full array zeros_like ones_like empty_like full_like tril triu eye tri arange
"""
REDUCTIONS, CREATORS = set(_REDUCTIONS.split()), set(_CREATORS.split())
KEYWORDS = {"dim": "axis", "axes": "axis", "keepdim": "keepdims", "keep_dims": "keepdims"}
AXES = ("-1", "0", "1", "-2")
FAULTS = {"range": Fault.INDEX, "reshape": Fault.SHAPE, "transpose": Fault.SHAPE}
MAX_ARGUMENTS = 8


class _Call:
    def __init__(self, alignment: Alignment, call: ast.Call) -> None:
        self._trace, self._solution = alignment.answer, alignment.solution.source
        self._source, self._call, self._name = alignment.answer.source, call, name_of(call.func)
        self._given = list(map(self._source.code, call.args))
        self._named = {each.arg: self._source.code(each.value) for each in call.keywords}

    def _text(self, given: list[str], named: dict[Any, str]) -> str:
        keywords = [f"{key}={v}" if key else f"**{v}" for key, v in named.items() if v]
        return f"{self._source.operand(self._call.func)}({', '.join([*given, *keywords])})"

    def _edit(self, text: str, fault: Fault, cost: float, old: str, new: str) -> Edit:
        repair = f"{self._name}({old}) → {self._name}({new})"
        return self._source.replace(self._call, text, fault, cost, repair)

    def _with_keywords(self, fault: Fault, cost: float, /, **new: str) -> Edit:
        """An empty value removes its keyword."""
        old = ", ".join(f"{key}={self._named[key][:20]}" for key in new if key in self._named)
        now = ", ".join(f"{key}={value}" for key, value in new.items() if value)
        return self._edit(self._text(self._given, self._named | new), fault, cost, old, now)

    def _with_arguments(self, given: list[str], cost: float, old: str, new: str) -> Edit:
        fault = FAULTS.get(self._name, Fault.ARGUMENTS)
        return self._edit(self._text(given, self._named), fault, cost, old, new)

    def axes(self) -> Iterator[Edit]:
        name, keeps = self._name, "keepdims" in self._named
        if name == "transpose":
            for array in [*filter(None, [receiver_of(self._source, self._call)]), *self._call.args][
                :1
            ]:
                code = self._source.code(array)
                yield self._edit(f"np.swapaxes({code}, -1, -2)", Fault.SHAPE, 1.1, "…", "last two")
                for order in map(str, permutations(range(3))):
                    yield self._edit(f"np.transpose({code}, {order})", Fault.SHAPE, 1.5, "…", order)
        if name not in REDUCTIONS:
            return
        if not keeps:
            yield self._with_keywords(Fault.AXIS, 1, keepdims="True")
        for axis in AXES:
            yield self._with_keywords(Fault.AXIS, 1.1, axis=axis)
            yield self._with_keywords(Fault.AXIS, 1.3, axis=axis, keepdims="" if keeps else "True")
            if isinstance(self._call.func, ast.Name) and len(self._given) == 1:
                for new in (f"axis={axis}", f"axis={axis}, keepdims=True"):
                    yield self._edit(
                        f"np.{name}({self._given[0]}, {new})", Fault.AXIS, 1.5, "", new
                    )

    def _likely_keywords(self) -> Iterator[tuple[str, str, Fault]]:
        name = self._name
        if name in CREATORS:
            yield from (("dtype", dtype, Fault.TYPE) for dtype in ("float", "bool", "int"))
        if name in ("tril", "triu", "tri", "eye"):
            yield from (("k", offset, Fault.INDEX) for offset in ("1", "-1"))
        if name in ("sort", "sorted"):
            yield "reverse", "True", Fault.ARGUMENTS
        if name in ("max", "min", "sorted") and self._given:
            yield "key", f"({self._given[0]}).get", Fault.ARGUMENTS
        for node in self._source.nodes:
            if isinstance(node, FUNCTIONS) and node.name == name:
                for parameter, default in zip(
                    node.args.args[::-1], node.args.defaults[::-1], strict=False
                ):
                    if isinstance(flag := getattr(default, "value", None), bool):
                        yield parameter.arg, str(not flag), Fault.ARGUMENTS
        for node in self._solution.nodes:
            if isinstance(node, ast.Call) and name_of(node.func) == name:
                for each in node.keywords:
                    if each.arg and each.arg not in self._named:
                        yield each.arg, self._solution.code(each.value), Fault.ARGUMENTS

    def keywords(self) -> Iterator[Edit]:
        if wrong := [key for key in self._named if key and key in KEYWORDS]:
            renamed = {KEYWORDS[key]: self._named[key] for key in wrong}
            yield self._with_keywords(Fault.ARGUMENTS, 1, **dict.fromkeys(wrong, ""), **renamed)
        for key in filter(None, self._named):
            fault = Fault.AXIS if key in ("axis", "keepdims") else Fault.ARGUMENTS
            yield self._with_keywords(fault, 1.4, **{key: ""})
        for key, value, fault in self._likely_keywords():
            yield self._with_keywords(fault, 1.35, **{key: value})

    def positions(self) -> Iterator[Edit]:
        given, trace = self._given, self._trace
        if len(given) > MAX_ARGUMENTS:
            return
        for one, other in combinations(range(len(given)), 2):
            swapped = list(given)
            swapped[one], swapped[other] = given[other], given[one]
            yield self._with_arguments(swapped, 1.3, "a, b", "b, a")
        for count in sorted({2, len(given)}) if len(given) > 1 else ():
            packed = [f"({', '.join(given[:count])})", *given[count:]]
            yield self._with_arguments(packed, 1.1, "a, b", "(a, b)")
        if len(given) == 1 and isinstance(self._call.args[0], ast.Tuple | ast.List):
            yield self._with_arguments([f"*{given[0]}"], 1.5, "(a, b)", "a, b")
        for at in range(len(given)):
            yield self._with_arguments(given[:at] + given[at + 1 :], 1.8, "a, b", "a")
        has_raised = self._call not in trace.values
        for added in [*trace.variables(self._call), "0", "1"]:
            if added in trace.unused or has_raised:
                for at in range(len(given) + 1):
                    cost = 1.4 if added in trace.unused else 2.4
                    yield self._with_arguments([*given[:at], added, *given[at:]], cost, "a", "a, b")
            elif not added.isidentifier():
                yield self._with_arguments([*given, added], 2.4, "a", "a, b")
                yield self._with_arguments([added, *given], 2.4, "b", "a, b")


def edits(alignment: Alignment) -> Iterator[Edit]:
    for node in alignment.answer.expressions:
        if isinstance(node, ast.Call):
            call = _Call(alignment, node)
            yield from call.axes()
            yield from call.keywords()
            yield from call.positions()
