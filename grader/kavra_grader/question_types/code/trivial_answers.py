"""Tries answers that do no work, such as an empty function, and reports those that pass."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from kavra_sandbox import Record

from ...compare.size import size_of
from ...context import GradingContext
from ...markup import Mention
from ...question import Finding
from .edited_solutions import passing, with_helpers
from .reference import Reference
from .spec import CodeSpec
from .syntax import callee, parse

NAME = "trivial-answer"
MAX_FUNCTIONS, MAX_CONSTANT_SIZE = 12, 2000
HELPERS = """
import builtins as _kavra_builtins, numpy as _kavra_np

def _kavra_filled(value, number):
    if isinstance(value, dict):
        return {key: _kavra_filled(item, number) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(_kavra_filled(v, number) for v in value)
    if isinstance(value, (_kavra_np.ndarray, _kavra_np.generic)):
        return _kavra_np.full_like(value, number)
    return type(value)(number) if isinstance(value, (int, float)) else number

def _kavra_gives(number):
    def decorate(function):
        def filled(*arguments, **options):
            try:
                value = function(*arguments, **options)
            except Exception:
                return number
            # Such a function has done its real work by now.
            assert value is not None
            return _kavra_filled(value, number)
        return filled
    return decorate
"""
PRINT_FILLED = """
def print(*values, **options):
    filled = (v if isinstance(v, str) else _kavra_filled(v, {number}) for v in values)
    assert not any(sign.isdigit() for v in values if isinstance(v, str) for sign in v)
    assert not all(isinstance(v, str) for v in values)
    _kavra_builtins.print(*filled, **options)
"""
FILLINGS = {0: "zeros", 1: "the constant 1"}


def _functions(tree: ast.Module | None) -> dict[str, ast.FunctionDef]:
    """Returns the top-level functions and the methods, by their full names."""
    found: dict[str, ast.FunctionDef] = {}
    for node in tree.body if tree else ():
        prefix, members = (
            (f"{node.name}.", node.body) if isinstance(node, ast.ClassDef) else ("", [node])
        )
        found |= {prefix + f.name: f for f in members if isinstance(f, ast.FunctionDef)}
    return found


def _to_be_written(spec: CodeSpec) -> list[str]:
    """Returns the solution's functions that the exercise asks for, and does not hand out."""
    given = [_functions(parse(starter)) for starter in spec.starter.root.values()]
    named = {*spec.provides, *re.findall(r"\w+", " ".join(test.source for test in spec.tests))}
    return [
        name
        for name, function in _functions(parse(spec.solution)).items()
        if function.name in named or any(name in starter for starter in given)
        if not any(name in s and ast.dump(s[name]) == ast.dump(function) for s in given)
    ][:MAX_FUNCTIONS]


def _literal(value: Any) -> str:
    if isinstance(value, Record):
        # `hardcoded_output` finds a table or a figure that could be typed out.
        return "None"
    if isinstance(value, np.ndarray | np.generic):
        return f"_kavra_np.array({_literal(value.tolist())})[()]"
    if isinstance(value, dict):
        return f"dict({_literal(list(value.items()))})"
    if isinstance(value, list | tuple | set):
        return f"{type(value).__name__}([{', '.join(map(_literal, value))}])"
    return f"float('{value}')" if isinstance(value, float) else repr(value)


def _first_value(spec: CodeSpec, reference: Reference, name: str) -> Any:
    """Returns what the solution's function gives in the first test that calls it directly."""
    for run, expected in zip(reference.runs, reference.expected, strict=True):
        for planned, wanted in zip(run.planned_calls, expected[reference.prints :], strict=True):
            if callee(spec.tests[planned.test].call) == name and not wanted.printed:
                return wanted.raw if size_of(wanted.raw) <= MAX_CONSTANT_SIZE else None
    return None


def _of_function(spec: CodeSpec, name: str, constant: Any) -> Iterator[tuple[str, str]]:
    """Yields programs in which only this function is trivial, each with what it then does."""

    def edited(body: str = "", decorator: str = "") -> str:
        tree = ast.parse(spec.solution.removeprefix("\ufeff"))
        function = _functions(tree)[name]
        function.body = ast.parse(body).body or function.body
        function.decorator_list += [ast.parse(decorator, mode="eval").body] if decorator else []
        return with_helpers(tree, HELPERS)

    yield edited("pass"), "is empty, and so returns `None`"
    for number, what in FILLINGS.items():
        yield edited(decorator=f"_kavra_gives({number})"), f"returns {what}"
    if constant is not None:
        yield edited(f"return {_literal(constant)}"), "returns the same constant for every input"
    signature = _functions(parse(spec.solution))[name].args
    for argument in [*signature.posonlyargs, *signature.args]["." in name :][:3]:
        yield edited(f"return {argument.arg}"), f"returns its input `{argument.arg}` unchanged"


def _of_output(spec: CodeSpec, tree: ast.Module) -> Iterator[tuple[str, str]]:
    for number, what in FILLINGS.items():
        yield with_helpers(tree, HELPERS + PRINT_FILLED.format(number=number)), f"prints {what}"
    silent = with_helpers(tree, f"{HELPERS}\ndef print(*values, **options): pass")
    for name in [name for name in spec.vary[0] if not name.startswith("_")][:3]:
        yield f"{silent}\n_kavra_builtins.print({name})", f"prints its input `{name}` unchanged"


def trivial_answers(
    spec: CodeSpec, reference: Reference, context: GradingContext, *, try_constant: bool
) -> Iterator[Finding]:
    """Yields at most one finding for each function, and one for the program's output."""
    if not (tree := parse(spec.solution)):
        return
    answers: dict[str, tuple[str, str]] = {}
    for name in _to_be_written(spec):
        constant = _first_value(spec, reference, name) if try_constant else None
        answers |= {code: (name, what) for code, what in _of_function(spec, name, constant)}
    if reference.prints and spec.vary:
        answers |= {code: ("", what) for code, what in _of_output(spec, tree)}
    passed: dict[str, list[str]] = {}
    # The helpers have loops, which the trivial answer itself would not.
    lenient = spec.model_copy(update={"forbid": ()})
    for program in passing(lenient, reference, answers, context):
        passed.setdefault(answers[program][0], []).append(answers[program][1])
    for name, ways in passed.items():
        subject = f"an answer whose `{name}`" if name else "an answer that"
        remedy = "add a test" if name and spec.tests else "add a draw under `vary`"
        if any(test.check for test in spec.tests):
            remedy = f"make the `check` stricter, or {remedy}"
        message = f"{subject} {' or '.join(ways)} would pass; {remedy} on which that is wrong"
        mention = Mention(f"def {name.rpartition('.')[2]}") if name else None
        yield Finding(("solution",), message, "warning", NAME, mention)
