"""Edits that turn a statement into another kind, or do something else with its result."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import Edit, Rewrites, Source, Splice
from ..trace import Trace
from .operators import symbol_between

OTHER_KEYWORDS: dict[str, dict[str, float]] = {
    "if": {"elif": 1.4, "while": 2},
    "elif": {"if": 1.6},
    "while": {"if": 2},
}


def _assignment(source: Source, statement: ast.Assign) -> Rewrites:
    target, value = statement.targets[0], statement.value
    left, right = source.code(target), source.code(value)
    for op in "+-*":
        yield f"{left} {op}= {right}", Fault.OPERATOR, 1.3 + (op != "+"), f"= → {op}="
    yield f"{left} = max({left}, {right})", Fault.MISSING_STEP, 2.5, "a = b → a = max(a, b)"
    yield f"{left}.append({right})", Fault.LOST_RESULT, 2, "a = b → a.append(b)"
    if isinstance(target, ast.Name):
        for name in dict.fromkeys(re.findall(r"\bself\.\w+", source.text)):
            yield f"{left} = {name} = {right}", Fault.LOST_RESULT, 1.6, "a = → self.a ="
    if isinstance(value, ast.Call):
        yield right, Fault.LOST_RESULT, 1.3, "a = f() → f()"
    if isinstance(value, ast.Name | ast.Subscript):
        yield f"{right} = {left}", Fault.VARIABLE, 1.8, "a = b → b = a"
    if isinstance(target, ast.Subscript):
        array, index = source.code(target.value), source.code(target.slice)
        masked = f"{array} = np.where({index}, {right}, {array})"
        yield masked, Fault.SHAPE, 1.5, "a[mask] = b → np.where"
        yield f"{array}.append({right})", Fault.INDEX, 1.6, "a[i] = b → a.append(b)"
        yield f"{array} = {array}.copy(); {left} = {right}", Fault.IN_PLACE, 1.9, "+ a.copy()"


def _augmented(source: Source, statement: ast.AugAssign) -> Rewrites:
    target, value = statement.target, statement.value
    if not (found := symbol_between(source, target, value)):
        return
    left, op, right = source.code(target), found[0], source.operand(value)
    yield f"{left} = {left} {op} {right}", Fault.IN_PLACE, 1, f"a {op}= b → a = a {op} b"
    yield f"{left} = {right}", Fault.OPERATOR, 1.4, f"{op}= → ="
    yield f"{left} = {right} {op} {left}", Fault.OPERATOR, 1.8, f"a {op}= b → a = b {op} a"
    yield f"{left}.append({right})", Fault.TYPE, 1.6, f"a {op}= b → a.append(b)"
    if isinstance(target, ast.Subscript):
        old = f"{source.code(target.value)}.get({source.code(target.slice)}, 0)"
        yield f"{left} = {old} {op} {right}", Fault.INDEX, 1.5, "[key] → .get(key, 0)"


def _bare_value(trace: Trace, statement: ast.Expr) -> Rewrites:
    source, value = trace.source, statement.value
    code, verb = source.code(value), "return" if source.function(statement) else "print"
    match value:
        case ast.Constant():
            return
        case ast.Call(ast.Name("print"), [*shown]) if shown:
            for text in (", ".join(map(source.code, shown)), source.code(shown[-1])):
                yield f"return {text}", Fault.LOST_RESULT, 1.2, "print → return"
            return
        case ast.Compare(left, [ast.Eq()], [right]):
            yield f"{source.code(left)} = {source.code(right)}", Fault.OPERATOR, 1, "== → ="
    yield f"{verb}({code})", Fault.LOST_RESULT, 1.2, f"+ {verb}"
    read = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
    for name in trace.variables(statement):
        yield f"{name} = {code}", Fault.LOST_RESULT, 1.1 if name in read else 2.2, "f() → a = f()"


def _rewrites(trace: Trace, statement: Any) -> Rewrites:
    source = trace.source
    match statement:
        case ast.Assign():
            yield from _assignment(source, statement)
        case ast.AugAssign():
            yield from _augmented(source, statement)
        case ast.Expr():
            yield from _bare_value(trace, statement)
        case ast.Break():
            yield "continue", Fault.POSITION, 1.3, "break → continue"
        case ast.Continue() | ast.Pass():
            yield "break", Fault.POSITION, 1.3, "continue → break"
        case ast.Return(value) if value:
            yield f"print({source.code(value)})", Fault.LOST_RESULT, 1.8, "return → print"
    if not source.code(statement).startswith(("elif", "pass")):
        yield "pass", Fault.EXTRA_STEP, 1.9, f"{type(statement).__name__.lower()} → pass"


def _branch(source: Source, statement: ast.If | ast.While) -> Iterator[Edit]:
    old = next(word for word in OTHER_KEYWORDS if source.code(statement).startswith(word))
    start = source.start(statement)
    for new, cost in OTHER_KEYWORDS[old].items():
        splice = Splice(start, start + len(old), new)
        yield Edit(statement, (splice,), Fault.CONDITION, cost, f"{old} → {new}", statement.lineno)
    if isinstance(statement, ast.If):
        yield source.replace(statement.test, "True", Fault.CONDITION, 2.2, "if … → if True")


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for statement in trace.statements:
        if isinstance(statement, ast.If | ast.While):
            yield from _branch(source, statement)
        yield from source.rewritten(statement, _rewrites(trace, statement))
