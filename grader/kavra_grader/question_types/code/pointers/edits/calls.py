"""Edits that call another function or none, or that read another attribute."""

import ast
from collections.abc import Iterator
from typing import Any

import numpy as np

from .....pointer import Fault
from ..alignment import Alignment
from ..source import FUNCTIONS, OWN_CODE, Edit, Rewrites, Source, Splice
from ..trace import Trace

# Functions and attributes that learners take for one another.
_CONFUSED = """
    max min argmax argmin maximum minimum sum mean, var std mean, sum cumsum prod len,
    tril triu, sin cos tan tanh, exp log log2 log10 sqrt square abs, any all, zeros ones eye,
    zeros_like ones_like zeros ones, append extend insert add, sort argsort sorted,
    floor ceil round int float, hstack vstack stack concatenate append, dot multiply outer,
    keys values items, lower upper, strip lstrip rstrip split, list tuple set sorted reversed,
    tile repeat, arange linspace range, size shape ndim, index find count, pop remove,
    range enumerate, reshape transpose, isalpha isdigit isalnum, rand randn, inf nan,
    startswith endswith, where nonzero, logical_and logical_or, str int, T mT
"""
CONFUSED = [group.split() for group in _CONFUSED.split(",")]
MODULES = ("np", "numpy", "math", "np.linalg", "torch")
AS_FUNCTION = {"sort": "sorted", "reverse": "reversed", "length": "len"}


def name_of(function: Any) -> str:
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def receiver_of(source: Source, call: ast.Call) -> Any:
    """The object whose method is called, or None for a function."""
    owner = call.func.value if isinstance(call.func, ast.Attribute) else None
    return None if owner is None or source.code(owner) in MODULES else owner


def _other_names(alignment: Alignment, node: Any) -> Iterator[Edit]:
    """`node` is a function's name, or an attribute."""
    source, old = alignment.answer.source, name_of(node)
    costs = {new: 1.3 for group in CONFUSED if old in group for new in group}
    if getattr(source.parents[node], "func", None) is node:
        called = (n.func for n in alignment.solution.source.nodes if isinstance(n, ast.Call))
        theirs = {name_of(each) for each in called if type(each) is type(node)}
        own = {n.name for n in source.nodes if isinstance(n, FUNCTIONS)}
        for new in sorted(theirs | (own if isinstance(node, ast.Name) else set())):
            costs[new] = 1.1 if new in costs else 2
    end = source.end(node)
    for new, cost in costs.items():
        if new != old:
            splice = Splice(end - len(old), end, new)
            yield Edit(node, (splice,), Fault.FUNCTION, cost, f"{old} → {new}", node.end_lineno)
    owner = source.code(node.value) if isinstance(node, ast.Attribute) else ""
    if old in vars(np) and owner in ("", "math", "torch"):
        repair = f"{source.code(node)} → np.{old}"
        yield source.replace(node, f"np.{old}", Fault.FUNCTION, 1.2, repair)


def _without_call(source: Source, call: ast.Call) -> Rewrites:
    name, receiver = name_of(call.func), receiver_of(source, call)
    function, given = source.operand(call.func), ", ".join(map(source.code, call.args))
    operands = [*filter(None, [receiver]), *call.args]
    for kept in operands[:3] if name != "print" else ():
        yield source.code(kept), Fault.EXTRA_STEP, 1.7, f"{name}({OWN_CODE}) → {OWN_CODE}"
    if call.args:
        yield f"{function}[{given}]", Fault.BRACKETS, 1.3, "a(i) → a[i]"
    else:
        yield function, Fault.ARGUMENTS, 1.3, f"{name}() → {name}"
    for symbol in "@*" if name == "dot" and len(operands) == 2 else "":
        text = f" {symbol} ".join(map(source.operand, operands))
        yield text, Fault.FUNCTION, 1.3, f"dot → {symbol}"
    if not receiver:
        return
    owner, function = source.operand(receiver), AS_FUNCTION.get(name, name)
    if name == "size":
        yield f"{owner}.shape[{given or 0}]", Fault.FUNCTION, 1.1, "size(i) → shape[i]"
    rest = ", ".join(map(source.code, [*call.args, *call.keywords]))
    for each in (function, f"np.{function}"):
        yield f"{each}({owner}, {rest})", Fault.FUNCTION, 1.4, f"a.{name}() → {each}(a)"
    if len(call.args) == 1:
        yield f"({given}).{name}({owner})", Fault.ARGUMENTS, 1.6, f"a.{name}(b) → b.{name}(a)"


def _attribute(trace: Trace, node: ast.Attribute) -> Rewrites:
    name, templates = node.attr, []
    if trace.may_be(node, "function"):
        templates = [(f"….{name}()", Fault.ARGUMENTS, 0.9)]
    if trace.may_be(node.value, "dict"):
        templates += [(f"…[{name!r}]", Fault.INDEX, 1)]
    if name == "T":
        templates += [("np.swapaxes(…, -1, -2)", Fault.SHAPE, 1), (OWN_CODE, Fault.SHAPE, 1.2)]
        templates += [("np.swapaxes(…, 0, 1)", Fault.SHAPE, 1.5)]
    if name in ("size", "shape", "length"):
        templates += [("len(…)", Fault.AXIS, 1.3), ("….shape[-1]", Fault.AXIS, 1.3)]
    for template, fault, cost in templates:
        text = template.replace(OWN_CODE, trace.source.operand(node.value))
        yield text, fault, cost, f"{OWN_CODE}.{name} → {template}"


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for node in trace.expressions:
        if isinstance(node, ast.Call):
            if name_of(node.func):
                yield from _other_names(alignment, node.func)
            yield from source.rewritten(node, _without_call(source, node))
        elif isinstance(node, ast.Attribute):
            yield from _other_names(alignment, node)
            yield from source.rewritten(node, _attribute(trace, node))
