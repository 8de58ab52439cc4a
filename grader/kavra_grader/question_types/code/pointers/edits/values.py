"""Edits that put another constant or another variable in the place of one."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import FUNCTIONS, OWN_CODE, Edit, Source, Splice
from ..trace import ARRAYS, NUMBERS, Trace, Value

DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
MAX_CONSTANTS = 12


def _number(node: Any) -> int | float | None:
    match node:
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
            return value if abs(value) < 1e300 else None
        case ast.UnaryOp(ast.USub(), ast.Constant() as inner) if found := _number(inner):
            return -found
    return None


def role_of(source: Source, node: Any) -> Fault:
    """Says whether a number is an axis, an index or a plain constant."""
    for each in source.ancestors(node):
        match each:
            case ast.keyword(arg="axis") | ast.Subscript(value=ast.Attribute(attr="shape")):
                return Fault.AXIS
            case ast.Call(func=ast.Attribute(attr="transpose" | "swapaxes" | "reshape")):
                return Fault.SHAPE
            case ast.Call(func=ast.Name(id="range" | "enumerate") | ast.Attribute(attr="arange")):
                return Fault.INDEX
            case ast.Subscript(slice=index) if node in ast.walk(index):
                return Fault.INDEX
            case ast.Call():
                break
    return Fault.CONSTANT


def _constants(trace: Trace, kind: type) -> list[Any]:
    nodes = trace.expressions
    numbers = map(_number, nodes) if kind is float else ()
    texts = (n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is kind is str)
    found = dict.fromkeys(each for each in (*numbers, *texts) if each is not None)
    return [each for each in found if len(repr(each)) < 40][:MAX_CONSTANTS]


def _other_numbers(alignment: Alignment, node: Any, old: int | float) -> Iterator[Edit]:
    source = alignment.answer.source
    fault = role_of(source, node)
    costs: dict[str, float] = {}
    if fault is Fault.CONSTANT:
        costs |= {"float('inf')": 2, "-float('inf')": 1.5, "None": 2.5}
        costs |= {repr(each): 1.5 for each in _constants(alignment.solution, float)}
        costs |= {repr(each): 2 for each in (old * 10, old / 10, float(old))}
    costs |= {repr(each): 1.8 for each in (0, 1, -1, -2, 2)}
    if isinstance(old, int):
        costs |= {repr(each): 1.1 for each in (old + 1, old - 1, -old)}
    if isinstance(old, float) and fault is Fault.CONSTANT:
        costs |= {
            repr(each): 1
            for each in _constants(alignment.solution, float)
            if isinstance(each, float)
        }
    for new, cost in costs.items():
        if new != repr(old):
            yield source.replace(node, new, fault, cost, f"{old!r} → {new}")
    # A size or a first element that was typed in, where it should have been read off an input.
    for name, binding in alignment.answer.variables(node).items():
        if not (seen := alignment.answer.values_of(binding)):
            continue
        templates = ["{}"] if seen[0].kind in NUMBERS else []
        if seen[0].kind in ("list", "str", *ARRAYS):
            templates = ["len({})", "{}[0]", *["{}.shape[-1]"] * bool(seen[0].shape)]
        for template in templates:
            repair = f"{old!r} → {template.format(OWN_CODE)}"
            yield source.replace(node, template.format(name), Fault.CONSTANT, 2.2, repair)


def _other_constants(alignment: Alignment, node: ast.Constant) -> Iterator[Edit]:
    source, old = alignment.answer.source, node.value
    if isinstance(old, bool):
        yield source.replace(node, repr(not old), Fault.CONSTANT, 1.2, f"{old} → {not old}")
    elif isinstance(old, str) and not isinstance(source.parents[node], ast.Expr):
        theirs = _constants(alignment.solution, str)
        shown = repr(old if old in theirs or len(old) < 3 else OWN_CODE)
        for new in dict.fromkeys([*theirs, *_constants(alignment.answer, str), "", " "]):
            if new != old:
                cost = 1.2 if new in theirs else 1.8
                yield source.replace(node, repr(new), Fault.CONSTANT, cost, f"{shown} → {new!r}")
        if old.isidentifier() or old.isdigit():
            yield source.replace(node, old, Fault.TYPE, 1.5, f"'{OWN_CODE}' → {OWN_CODE}")
    if old is None or isinstance(old, bool):
        for new in ("0", "-1", "[]", "''", "None"):
            yield source.replace(node, new, Fault.CONSTANT, 2.2, f"{old} → {new}")


def _are_alike(one: list[Value], other: list[Value]) -> bool:
    groups = (ARRAYS | {"list"}, NUMBERS | {"bool"}, {"list", "tuple"})
    if not one or not other:
        return True
    kinds = {one[0].kind, other[0].kind}
    return len(kinds) == 1 or any(kinds <= group for group in groups)


def shown_name(trace: Trace, name: str, at: Any) -> str:
    """Keeps a parameter's name, which all learners share, for the description of a repair."""
    return name if isinstance(trace.variables(at).get(name), ast.arg) else OWN_CODE


def _other_variables(trace: Trace, node: ast.Name) -> Iterator[Edit]:
    source, variables = trace.source, trace.variables(node)
    is_read = isinstance(node.ctx, ast.Load)
    if node.id not in variables and node in trace.values:
        return
    old = shown_name(trace, node.id, node)
    if node.id not in variables and is_read:
        yield source.replace(node, repr(node.id), Fault.TYPE, 1.2, f"{OWN_CODE} → '{OWN_CODE}'")
        functions = [each.name for each in source.nodes if isinstance(each, FUNCTIONS)]
        known = [*variables, *functions, "True", "False", "None", "np"]
        for name in get_close_matches(node.id, known, cutoff=0.5):
            yield source.replace(node, name, Fault.VARIABLE, 1, "… → …")
    for name, binding in variables.items():
        if name != node.id:
            is_alike = _are_alike(trace.values.get(node, []), trace.values_of(binding))
            cost = (1 if name in trace.unused else 1.6) + (not is_alike) + (not is_read) / 2
            repair = f"{old} → {shown_name(trace, name, node)}"
            yield Edit(
                node, (source.splice(node, name),), Fault.VARIABLE, cost, repair, node.lineno
            )


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for node in trace.expressions:
        if (number := _number(node)) is not None:
            if _number(source.parents[node]) is None:
                yield from _other_numbers(alignment, node, number)
                if comma := DECIMAL_COMMA.match(source.text, source.end(node)):
                    splice = Splice(*comma.span(), ".")
                    yield Edit(node, (splice,), Fault.CONSTANT, 1, "0,5 → 0.5", node.lineno)
        elif isinstance(node, ast.Constant):
            yield from _other_constants(alignment, node)
        elif isinstance(node, ast.Name):
            yield from _other_variables(trace, node)
        elif isinstance(node, ast.List) and not node.elts:
            for new in ("{}", "''", "0"):
                yield source.replace(node, new, Fault.TYPE, 2, f"[] → {new}")
    for node in source.nodes:
        match node:
            case ast.Assign([ast.Name() as name]) | ast.AugAssign(ast.Name() as name):
                if node in trace.ran:
                    yield from _other_variables(trace, name)
