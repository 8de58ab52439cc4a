"""Edits of operators, conditions and brackets."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import Edit, Rewrites, Source, Splice
from ..trace import Trace

# What an operator is most often written in place of, and then what else it may stand for.
MEANT = {
    "+": ("-,*", "/,&"),
    "-": ("+", "/,*"),
    "*": ("@,/,**", "+,-,&"),
    "/": ("*,//", "-,%,@"),
    "//": ("/,%", "*"),
    "%": ("//", "/"),
    "@": ("*", "+"),
    "^": ("**", "&"),
    "**": ("*", "/"),
    "&": ("|", "*"),
    "|": ("&",),
    "and": ("or",),
    "or": ("and",),
    "<": ("<=,>", ">=,!=,=="),
    "<=": ("<,>=", ">,=="),
    ">": (">=,<", "<=,!=,=="),
    ">=": (">,<=", "<,=="),
    "==": ("!=", ">=,<=,>,<,in"),
    "!=": ("==", "<,>"),
    "is": ("==",),
    "is not": ("!=",),
    "in": ("not in,==",),
    "not in": ("in",),
}
SYMBOL = re.compile(r"\*\*|//|[<>=!]=|[-+*/%@^&|<>]|\b(?:is not|not in|and|or|is|in)\b")


def symbol_between(source: Source, left: Any, right: Any) -> re.Match[str] | None:
    return SYMBOL.search(source.text, source.end(left), source.start(right))


def _other_symbols(source: Source, node: Any, left: Any, right: Any) -> Iterator[Edit]:
    if not (found := symbol_between(source, left, right)):
        return
    fault = Fault.CONDITION if isinstance(node, ast.Compare | ast.BoolOp) else Fault.OPERATOR
    for cost, symbols in enumerate(MEANT.get(found[0], ()), 1):
        for symbol in symbols.split(","):
            splice = Splice(*found.span(), f" {symbol} " if symbol[0].isalpha() else symbol)
            yield Edit(node, (splice,), fault, cost, f"{found[0]} → {symbol}", right.lineno)


def _arithmetic(trace: Trace, node: ast.BinOp) -> Rewrites:
    source = trace.source
    if not (found := symbol_between(source, node.left, node.right)):
        return
    left, op, right = source.operand(node.left), found[0], source.operand(node.right)
    if op not in "*&|" and (op != "+" or trace.may_be(node, "str", "list")):
        yield f"{right} {op} {left}", Fault.OPERATOR, 1.6, f"a {op} b → b {op} a"
    for kept, dropped in ((left, node.right), (right, node.left)):
        constant = source.code(dropped) if isinstance(dropped, ast.Constant) else "b"
        fault, cost = (Fault.INDEX, 1.3) if constant == "1" else (Fault.EXTRA_STEP, 1.8)
        yield kept, fault, cost, f"a {op} {constant[:20]} → a"
        if op in "*+" and trace.may_be(dropped, "mask"):
            masked = f"np.where({source.code(dropped)}, {kept}, -np.inf)"
            yield masked, Fault.OPERATOR, 1.3, f"{op} mask → np.where"
    if op == "*" and isinstance(node.left, ast.List) and len(node.left.elts) == 1:
        rows = f"[{source.code(node.left.elts[0])} for _ in range({right})]"
        yield rows, Fault.IN_PLACE, 1.3, "[row] * n → [row for …]"
    elif op == "*":
        yield f"np.outer({left}, {right})", Fault.SHAPE, 2.5, "* → np.outer"


def _logic(source: Source, node: ast.BoolOp) -> Rewrites:
    word, symbols = ("and", "&|") if isinstance(node.op, ast.And) else ("or", "|&")
    operands, joined = list(map(source.operand, node.values)), f" {word} ".join
    for cost, symbol in enumerate(symbols, 1):
        yield f" {symbol} ".join(operands), Fault.OPERATOR, cost, f"{word} → {symbol}"
    for at in range(len(operands)):
        yield joined(operands[:at] + operands[at + 1 :]), Fault.CONDITION, 1.8, f"a {word} b → a"
    yield joined(operands[::-1]), Fault.CONDITION, 1.5, f"a {word} b → b {word} a"
    if isinstance(first := node.values[0], ast.Compare):
        subject = source.text[source.start(first) : source.start(first.comparators[0])]
        text = joined([operands[0], *(f"({subject}{each})" for each in operands[1:])])
        yield text, Fault.CONDITION, 1.5, f"x == a {word} b → x == a {word} x == b"


def _unary(source: Source, node: ast.UnaryOp) -> Rewrites:
    symbol = {ast.Not: "not ", ast.Invert: "~", ast.USub: "-", ast.UAdd: "+"}[type(node.op)]
    operand = source.operand(node.operand)
    yield operand, Fault.OPERATOR, 1.2, f"{symbol}a → a"
    if other := {"not ": "~", "~": "not ", "-": "~"}.get(symbol):
        yield other + operand, Fault.OPERATOR, 1.5, f"{symbol}a → {other}a"


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for statement in source.nodes:
        if isinstance(statement, ast.AugAssign) and statement in trace.ran:
            yield from _other_symbols(source, statement, statement.target, statement.value)
    for node in trace.expressions:
        operands = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
        if isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare):
            for pair in pairwise(operands):
                yield from _other_symbols(source, node, *pair)
        if isinstance(node, ast.BinOp):
            yield from source.rewritten(node, _arithmetic(trace, node))
        elif isinstance(node, ast.BoolOp):
            yield from source.rewritten(node, _logic(source, node))
        elif isinstance(node, ast.UnaryOp):
            yield from source.rewritten(node, _unary(source, node))
        parent = source.parents[node]
        if node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ()):
            yield source.wrap(node, "not …", Fault.CONDITION, 1.6)
            yield source.wrap(node, "… is not None", Fault.CONDITION, 2)
