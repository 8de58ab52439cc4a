"""Runs a test's `check`. This file's text is sent to the sandbox, and only runs there.

A message is kept in pieces, so that the worker can tell the author's words from the values in them.
"""

import ast
import io
from contextlib import redirect_stderr, redirect_stdout
from numbers import Real
from typing import Any


class _Message(dict[str, list[tuple[str, str]]]):
    """By language, or under "": pieces of the kinds `words`, `number` and `value`."""


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


def _is_text(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _is_text(node.left) or _is_text(node.right)
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def _in_pieces(node: ast.expr) -> ast.expr:
    """Rewrites the expression of a message, so that it gives the message's pieces."""
    match node:
        case ast.JoinedStr(values):
            return _call("_joined", *map(_in_pieces, values))
        case ast.BinOp(left, ast.Add(), right) if _is_text(node):
            return _call("_joined", _in_pieces(left), _in_pieces(right))
        case ast.IfExp(test, body, other):
            return ast.IfExp(test, _in_pieces(body), _in_pieces(other))
        case ast.FormattedValue(value, conversion, spec):
            return _call("_piece", value, ast.Constant(conversion), spec or ast.Constant(""))
        case ast.Dict(keys, values):
            return _call("_translated", ast.Dict(keys, list(map(_in_pieces, values))))
    return _call("_piece", node)


def run_check(source: str, scope: dict[str, Any], got: object, expected: object) -> list[object]:
    """Returns `passed`, `refused` with the message, or `raised` with the exception."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    words = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}

    def piece(value: object, conversion: int = -1, spec: str = "") -> _Message:
        is_words = isinstance(value, str) and value in words
        kind = "words" if is_words else "number" if isinstance(value, Real) else "value"
        text = format(repr(value) if conversion in (ord("r"), ord("a")) else value, spec)
        return _Message({"": [(kind, text[:1000])]})

    def joined(*parts: _Message) -> _Message:
        return _Message({"": [entry for part in parts for entry in part[""]]})

    def translated(parts: dict[str, _Message]) -> _Message:
        return _Message({str(language): part[""] for language, part in parts.items()})

    for node in nodes:
        if isinstance(node, ast.Assert) and node.msg:
            node.msg = _in_pieces(node.msg)
    code = compile(ast.fix_missing_locations(tree), "<check>", "exec")
    helpers = {"_piece": piece, "_joined": joined, "_translated": translated}
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            exec(code, scope | helpers | {"got": got, "expected": expected})
    except AssertionError as error:
        message = error.args[0] if error.args else joined()
        return ["refused", dict(message if isinstance(message, _Message) else piece(message))]
    except BaseException as error:
        return ["raised", f"{type(error).__name__}: {error}"[:500]]
    return ["passed", None]
