"""Edits that move a bracket, so that the same steps are done in another order."""

import ast
from collections.abc import Iterator
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import Edit, Source
from .operators import symbol_between

# Like `Rewrites`, without the fault.
Regrouped = Iterator[tuple[str, float, str]]


def _parts(source: Source, node: Any) -> tuple[str, str, str] | None:
    if isinstance(node, ast.BinOp) and (found := symbol_between(source, node.left, node.right)):
        return source.operand(node.left), found[0], source.operand(node.right)
    return None


def _with_first_argument(source: Source, call: ast.Call, text: str) -> str:
    before = source.text[source.start(call) : source.start(call.args[0])]
    return before + text + source.text[source.end(call.args[0]) : source.end(call)]


def _operation(source: Source, node: ast.BinOp, left: str, op: str, right: str) -> Regrouped:
    if parts := _parts(source, node.left):
        a, inner, b = parts
        repair = f"(a {inner} b) {op} c → a {inner} (b {op} c)"
        yield f"{a} {inner} ({b} {op} {right})", 1.2, repair
        yield f"{a} {inner} ({b} * {right})", 1.7, repair
        yield f"({a} {op} {right}) {inner} {b}", 2.2, repair
    if parts := _parts(source, node.right):
        b, inner, c = parts
        yield f"({left} {op} {b}) {inner} {c}", 1.2, f"a {op} (b {inner} c) → (a {op} b) {inner} c"
    for call in (node.left, node.right):
        if isinstance(call, ast.Call) and call.args:
            name, first = source.code(call.func)[-30:], source.operand(call.args[0])
            inside = f"{first} {op} {right}" if call is node.left else f"{left} {op} {first}"
            repair = f"{name}(a) {op} b → {name}(a {op} b)"
            yield _with_first_argument(source, call, inside), 1.5, repair


def _call(source: Source, call: ast.Call) -> Regrouped:
    name, first = source.code(call.func)[-30:], call.args[0]
    if parts := _parts(source, first):
        left, op, right = parts
        repair = f"{name}(a {op} b) → {name}(a) {op} b"
        yield f"{_with_first_argument(source, call, left)} {op} {right}", 1.5, repair
        yield f"{left} {op} {_with_first_argument(source, call, right)}", 1.5, repair
    elif isinstance(first, ast.Call) and first.args:
        inner = _with_first_argument(source, call, source.code(first.args[0]))
        yield _with_first_argument(source, first, inner), 1.6, "f(g(x)) → g(f(x))"


def edits(alignment: Alignment) -> Iterator[Edit]:
    source = alignment.answer.source
    for node in alignment.answer.expressions:
        found: Regrouped = iter(())
        if parts := _parts(source, node):
            found = _operation(source, node, *parts)
        elif isinstance(node, ast.Call) and node.args:
            found = _call(source, node)
        for text, cost, repair in found:
            yield source.replace(node, text, Fault.BRACKETS, cost, repair)
