"""Edits that add a small step around a value, chosen by the kind of that value."""

import ast
from collections.abc import Iterator
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import OWN_CODE, Edit
from ..trace import ARRAYS, NUMBERS, SEQUENCES, Trace
from .values import role_of, shown_name

NUMERIC = ARRAYS | NUMBERS
# The kinds of value that it fits, the fewest axes, the step, the fault and the cost.
STEPS: list[tuple[set[str] | frozenset[str], int, str, Fault, float]] = [
    (ARRAYS, 2, "….T", Fault.SHAPE, 1.5),
    (ARRAYS, 3, "….swapaxes(0, 1)", Fault.SHAPE, 1.6),
    (ARRAYS, 3, "….swapaxes(-1, -2)", Fault.SHAPE, 1.6),
    (ARRAYS, 1, "…[..., None]", Fault.SHAPE, 1.8),
    (ARRAYS, 1, "…[None]", Fault.SHAPE, 2.4),
    (ARRAYS, 2, "….ravel()", Fault.SHAPE, 2.6),
    (ARRAYS | {"list", "dict"}, 0, "….copy()", Fault.IN_PLACE, 1.4),
    ({"array"}, 0, "….astype(float)", Fault.TYPE, 2.2),
    ({"array"}, 0, "….astype(bool)", Fault.TYPE, 1.9),
    ({"array"}, 0, "… == 0", Fault.TYPE, 2.6),
    ({"mask"}, 0, "~…", Fault.CONDITION, 1.5),
    ({"bool"}, 0, "not …", Fault.CONDITION, 1.8),
    ({"array", "float", "int"}, 0, "-…", Fault.OPERATOR, 1.9),
    ({"array", "float", "int"}, 0, "np.sqrt(…)", Fault.MISSING_STEP, 2.3),
    ({"array", "float", "int"}, 0, "… ** 2", Fault.MISSING_STEP, 2.3),
    ({"array", "float", "int"}, 0, "abs(…)", Fault.MISSING_STEP, 2.6),
    ({"array", "float"}, 0, "np.exp(…)", Fault.MISSING_STEP, 2.6),
    ({"array", "float"}, 0, "np.log(…)", Fault.MISSING_STEP, 2.6),
    ({"array", "list"}, 0, "np.sum(…)", Fault.MISSING_STEP, 2.6),
    ({"array", "list"}, 0, "np.mean(…)", Fault.MISSING_STEP, 2.6),
    ({"array", "float"}, 0, "… - np.max(…)", Fault.MISSING_STEP, 2.6),
    ({"int"}, 0, "… + 1", Fault.INDEX, 1.6),
    ({"int"}, 0, "… - 1", Fault.INDEX, 1.6),
    ({"int"}, 0, "… * 2", Fault.CONSTANT, 2.3),
    ({"int"}, 0, "… // 2", Fault.CONSTANT, 2.3),
    ({"int"}, 0, "range(…)", Fault.INDEX, 2.2),
    ({"int"}, 0, "np.arange(…)", Fault.INDEX, 2.6),
    ({"int", "float"}, 0, "str(…)", Fault.TYPE, 2.2),
    ({"float", "str"}, 0, "int(…)", Fault.TYPE, 1.9),
    ({"list", "tuple"}, 0, "np.array(…)", Fault.TYPE, 1.7),
    ({"list"}, 0, "tuple(…)", Fault.TYPE, 1.8),
    ({"tuple", "str", "set", "array", "other"}, 0, "list(…)", Fault.TYPE, 1.9),
    ({"list"}, 0, "''.join(…)", Fault.TYPE, 2.2),
    ({"list", "set"}, 0, "sorted(…)", Fault.MISSING_STEP, 2.3),
    ({"int", "float", "str", "list", "tuple"}, 0, "[…]", Fault.TYPE, 2.3),
    (ARRAYS | SEQUENCES, 0, "…[::-1]", Fault.INDEX, 1.9),
    (ARRAYS | SEQUENCES, 0, "…[0]", Fault.INDEX, 2.2),
    (ARRAYS | SEQUENCES, 0, "…[-1]", Fault.INDEX, 2.1),
    (ARRAYS | SEQUENCES, 0, "…[1:]", Fault.INDEX, 2.2),
    (ARRAYS | SEQUENCES, 0, "…[:-1]", Fault.INDEX, 2.2),
    ({"tuple"}, 0, "…[1]", Fault.INDEX, 2.2),
    (ARRAYS | SEQUENCES, 0, "len(…)", Fault.INDEX, 2.2),
    ({"str"}, 0, "….lower()", Fault.MISSING_STEP, 2),
    ({"str"}, 0, "….split()", Fault.MISSING_STEP, 2),
    ({"str"}, 0, "….strip()", Fault.MISSING_STEP, 2.4),
    ({"dict"}, 0, "….items()", Fault.FUNCTION, 1.8),
    ({"dict"}, 0, "….values()", Fault.FUNCTION, 1.8),
]
ITERATED = ("range(len(…))", "enumerate(…)")
# A variable that nothing reads was probably meant for a step like these.
WITH_UNUSED = ("… / {}", "… * {}", "… + {}", "… - {}", "… @ {}", "…[{}]", "…[:{}]", "… & {}")
WITH_ANY = 1.2


def _with_variables(trace: Trace, node: Any) -> Iterator[Edit]:
    source = trace.source
    is_whole = isinstance(source.parents[node], ast.stmt)
    for name, binding in trace.variables(node).items():
        is_unused, seen = name in trace.unused, trace.values_of(binding)
        shown = shown_name(trace, name, node)
        if (is_unused or is_whole) and trace.may_be(node, *NUMERIC, "list"):
            for template in WITH_UNUSED if is_unused else WITH_UNUSED[:4]:
                text = template.format(name).replace(OWN_CODE, source.operand(node))
                repair = f"{OWN_CODE} → {template.format(shown)}"
                cost = 2 + WITH_ANY * (not is_unused) + 0.3 * (not is_whole)
                yield source.replace(node, text, Fault.MISSING_STEP, cost, repair)
        # An index where its item was meant.
        is_sequence = seen and seen[0].kind in ARRAYS | SEQUENCES | {"dict"}
        if is_sequence and isinstance(node, ast.Name) and trace.may_be(node, "int", "str", "tuple"):
            yield source.replace(node, f"{name}[{node.id}]", Fault.INDEX, 2.2, f"i → {shown}[i]")


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for node in trace.expressions:
        parent = source.parents[node]
        if (
            isinstance(node, ast.Constant)
            or isinstance(parent, ast.Expr)
            or node not in trace.values
        ):
            continue
        if getattr(parent, "attr", "") == "shape":
            continue
        for kinds, axes, template, fault, cost in STEPS:
            if trace.may_be(node, *kinds) and trace.axes(node) >= axes:
                is_offset = fault is Fault.INDEX and "int" in kinds
                if is_offset and role_of(source, node) is Fault.CONSTANT:
                    fault, cost = Fault.CONSTANT, cost + 0.3
                yield source.wrap(node, template, fault, cost)
        if getattr(parent, "iter", None) is node:
            for template in ITERATED:
                yield source.wrap(node, template, Fault.INDEX, 1.6)
        yield from _with_variables(trace, node)
