"""Follows a value back to where it comes from, through names and the solution's functions."""

import ast
from collections.abc import Callable, Iterable, Sequence

from .solution import Solution

Step = Callable[[Solution, ast.AST], Iterable[ast.AST]]

MAX_STEPS = 600
MAX_CALLS = 4


def _arguments(solution: Solution, parameter: ast.arg, calls: Sequence[ast.Call]) -> list[ast.AST]:
    signature = solution.names.parent[parameter]
    assert isinstance(signature, ast.arguments)
    positional = [p for p in signature.posonlyargs + signature.args if p.arg != "self"]
    defaults: dict[ast.arg, ast.expr | None] = {
        **dict(zip(reversed(positional), reversed(signature.defaults), strict=False)),
        **dict(zip(signature.kwonlyargs, signature.kw_defaults, strict=True)),
    }
    values = []
    for call in calls:
        given = {p.arg: value for p, value in zip(positional, call.args, strict=False)}
        given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        values.append(given.get(parameter.arg, defaults.get(parameter)))
    return [value for value in values or [defaults.get(parameter)] if value]


def _visit(solution: Solution, start: ast.AST, step: Step) -> list[tuple[ast.AST, bool]]:
    """Returns each node that the value passes through, and whether the trace ends there."""
    # `calls` is the call stack, so that a parameter leads back only to the call that entered its
    # function.
    queue: list[tuple[ast.AST, tuple[ast.Call, ...]]] = [(start, ())]
    seen = set(queue)
    visited = []
    for node, calls in queue:
        onward: Iterable[ast.AST]
        if isinstance(node, ast.arg):
            callers = calls[-1:] or solution.calls_of.get(solution.names.scope(node), [])
            onward, calls = _arguments(solution, node, callers), calls[:-1]
        elif isinstance(node, ast.Call) and (function := solution.names.function(node)):
            returns = [n for n in ast.walk(function) if isinstance(n, ast.Return)]
            own = [n.value for n in returns if n.value and solution.names.scope(n) is function]
            onward, calls = own if len(calls) < MAX_CALLS else [], (*calls, node)
        elif isinstance(node, ast.IfExp):
            onward = [node.body, node.orelse]
        else:
            onward = solution.names.definitions(node) or step(solution, node)
        following = [(next_node, calls) for next_node in onward]
        visited.append((node, not following))
        for state in following:
            if state not in seen and len(queue) < MAX_STEPS:
                seen.add(state)
                queue.append(state)
    return visited


def trace(solution: Solution, node: ast.AST, step: Step) -> list[ast.AST]:
    """Returns the nodes that a value passes through, nearest first.

    `step` chooses the operations to follow.
    """
    return list(dict.fromkeys(found for found, _ in _visit(solution, node, step)))


def origins(solution: Solution, node: ast.AST, step: Step = lambda *_: ()) -> list[ast.AST]:
    """Returns the nodes at which the trace ends.

    Without `step`, only names and calls are followed.
    """
    return list(dict.fromkeys(found for found, last in _visit(solution, node, step) if last))


def constant(solution: Solution, node: ast.AST | None) -> float | None:
    """Returns the number that an expression always equals, or None."""
    numbers = {literal(origin) for origin in origins(solution, node)} if node else set()
    return numbers.pop() if len(numbers) == 1 else None


def literal(node: ast.AST | None) -> float | None:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value if abs(value) < 1e300 else 1e300
        case ast.UnaryOp(op=ast.USub(), operand=operand) if (size := literal(operand)) is not None:
            return -size
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            top, bottom = literal(left), literal(right)
            return top / bottom if top is not None and bottom else None
    return None
