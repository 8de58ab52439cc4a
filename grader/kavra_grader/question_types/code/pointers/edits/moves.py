"""Edits that move a statement, or add one that a loop or a function lacks."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import FUNCTIONS, Edit, Source, Splice
from ..trace import Trace

LOOPS = (ast.For, ast.While)
BLOCKS = (*LOOPS, ast.If)


def _places(source: Source, statement: Any) -> Iterator[tuple[Any, bool, float, str]]:
    """Yields a statement to go beside, whether to go after it, the cost and a description."""
    block = source.block(statement)
    at = block.index(statement)
    for depth, outer in enumerate(source.ancestors(statement)):
        if not isinstance(outer, BLOCKS):
            break
        far = 0.5 * bool(depth)
        yield outer, True, far + (1.2 if statement is block[-1] else 2.2), "⇤"
        yield outer, False, far + (1.4 if at == 0 else 2), "⇤ ↑"
    inner, cost = block[at - 1] if at else None, 1.4
    while isinstance(inner, BLOCKS):
        yield (inner := inner.body[-1]), True, cost, "⇥"
        cost += 0.3
    for loop in [each for each in block[at + 1 :] if isinstance(each, LOOPS)][:1]:
        yield loop.body[0], False, 1.6, "⇥ ↓"
    for distance, later in enumerate(block[at + 1 :][:3]):
        yield later, True, 1.8 + distance / 4, "↓"
    for earlier in block[: max(at - 1, 0)][-2:]:
        yield earlier, False, 2.2, "↑"


def _moves(source: Source, statement: Any) -> Iterator[Edit]:
    start, end = source.line_span(statement.lineno, statement.end_lineno)
    margin, kind = source.margin(statement), type(statement).__name__.lower()
    code = "\n".join(line.removeprefix(margin) for line in source.text[start:end].splitlines())
    for beside, after, cost, where in _places(source, statement):
        splices = Splice(start, end, f"{margin}pass\n"), source.insertion(beside, code, after=after)
        yield Edit(statement, splices, Fault.POSITION, cost, f"{kind} {where}", statement.lineno)


def _updates(trace: Trace, statement: Any, loop: Any) -> Iterator[tuple[str, float, str]]:
    """Changes a variable that is set before the loop and read in it, but that never changes."""
    source = trace.source
    within = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
    changing = dict.fromkeys(node.id for node in within if isinstance(node.ctx, ast.Store))
    compared = [n for n in ast.walk(loop) if isinstance(n, ast.Compare)]
    sides = [source.code(side) for n in compared for side in (n.left, *n.comparators)]
    for name, binding in trace.variables(statement).items():
        value = getattr(source.parents[binding], "value", None)
        if value and name not in changing and name in (node.id for node in within):
            cost = 1.7 if isinstance(value, ast.Constant | ast.UnaryOp) else 2.4
            yield f"{name} += 1", cost, "x += 1"
            for new, symbol in product({**changing, **dict.fromkeys(sides)}, ("=", "+=")):
                yield f"{name} {symbol} {new}", cost, f"x {symbol} …"


def _additions(trace: Trace, statement: Any) -> Iterator[tuple[str, float, str]]:
    """Yields what may be missing at the end of a block, with its cost and its description."""
    source, parent = trace.source, trace.source.parents[statement]
    inner = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    assigned = (node.id for node in inner if isinstance(node.ctx, ast.Store))
    names = list(dict.fromkeys([*assigned, *trace.variables(statement)]))
    if isinstance(parent, (*FUNCTIONS, ast.Module)):
        verb = "print" if isinstance(parent, ast.Module) else "return"
        yield from ((f"{verb}({name})", 1.4, verb) for name in [*names, "False", "True", "-1"])
    if loop := next(
        (each for each in source.ancestors(statement) if isinstance(each, LOOPS)), None
    ):
        yield "break", 1.9, "break"
        yield "continue", 2.2, "continue"
        for name in names:
            yield f"{name} += 1", 1.8 if isinstance(loop, ast.While) else 2.5, "x += 1"
            yield from ((f"{name} = {start}", 2.8, f"x = {start}") for start in ("0", "1", "[]"))
        yield from _updates(trace, statement, loop)


def _with_next(source: Source, statement: Any) -> Iterator[Edit]:
    block = source.block(statement)
    match [statement, *block[block.index(statement) + 1 :][:1]]:
        case [ast.Assign([a], one), ast.Assign([b], other) as later]:
            text = "{}, {} = {}, {}".format(*map(source.code, (a, b, one, other)))
            splice = Splice(source.start(statement), source.end(later), text)
            repair = "a = …; b = … → a, b = …, …"
            yield Edit(later, (splice,), Fault.IN_PLACE, 1.6, repair, later.lineno)
        case [ast.For() | ast.While(), *following]:
            # The last round's work is often still to do when the loop ends.
            line = following[0].lineno if following else statement.end_lineno
            for inner in ast.walk(statement):
                if isinstance(inner, ast.Expr | ast.AugAssign):
                    splice = source.insertion(statement, source.code(inner), after=True)
                    yield Edit(statement, (splice,), Fault.MISSING_STEP, 2.1, "for …; + …", line)


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for statement in trace.statements:
        if not source.starts_line(statement) or source.code(statement).startswith("elif"):
            continue
        yield from _moves(source, statement)
        yield from _with_next(source, statement)
        if statement is source.block(statement)[-1] and not isinstance(statement, ast.Return):
            for code, cost, added in _additions(trace, statement):
                fault = Fault.LOST_RESULT if added in ("return", "print") else Fault.MISSING_STEP
                splice = source.insertion(statement, code, after=True)
                yield Edit(statement, (splice,), fault, cost, f"+ {added}", statement.end_lineno)
