"""Finds a solution whose signs or order are arbitrary, so that a right answer could be refused.

The solution is run with another, equally right result from `eig`, `svd` and the like, or with its
sets in another order. It is reported only if the exercise then refuses it.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ...context import GradingContext
from ...markup import Mention
from ...question import Finding
from .edited_solutions import passing, with_helpers
from .reference import Reference
from .spec import CodeSpec
from .syntax import parse

NAME = "arbitrary-result"
HELPERS = """
import numpy as _kavra_np

def _kavra_like(result, parts):
    return result._make(parts) if hasattr(result, "_make") else tuple(parts)

def _kavra_signs(result, name, step):
    if not isinstance(result, tuple):
        return result
    parts = [_kavra_np.array(part) for part in result]
    columns, rows = (parts[1], None) if name.startswith("eig") else (parts[0], parts[-1])
    columns[..., ::step] *= -1
    if rows is not None:
        rows[..., ::step, :] *= -1
    return _kavra_like(result, parts)

def _kavra_reversed(result, name, step):
    if isinstance(result, tuple):
        return _kavra_like(result, [part[..., ::-1] for part in result])
    return result[..., ::-1]

def _kavra_set(value):
    return list(value)[::-1] if isinstance(value, (set, frozenset)) else value
"""
WITH_SIGNS = ("eig", "eigh", "svd", "qr")
WITH_ORDER = ("eig", "eigvals")
ITERATING = {"enumerate", "filter", "fromiter", "fromkeys", "iter", "join", "list", "map", "max"}
ITERATING |= {"min", "sorted", "tuple", "zip", "extend", "combinations", "permutations"}
SIGN_REMEDY = "add `compare: {up_to: sign}` with the vectors as columns, or a `check`"
ORDER_REMEDY = "sort the result, or add `compare: {up_to: order}` or a `check`"


class Variant(NamedTuple):
    program: str
    word: str
    """The word in the solution that the finding points at."""
    message: str


def _name(node: ast.AST, tree: ast.Module) -> str:
    """Returns the name of the function that a node calls, as it was before any `import ... as`."""
    if not isinstance(node, ast.Call):
        return ""
    if isinstance(node.func, ast.Name):
        aliases = {a.asname: a.name for a in ast.walk(tree) if isinstance(a, ast.alias)}
        return aliases.get(node.func.id, node.func.id)
    return getattr(node.func, "attr", "")


def _with_other_result(solution: str, name: str, helper: str, step: int = 1) -> str:
    tree = ast.parse(solution)
    for call in [n for n in ast.walk(tree) if isinstance(n, ast.Call) and _name(n, tree) == name]:
        inner = ast.Call(call.func, call.args, call.keywords)
        call.func, call.keywords = ast.Name(helper), []
        call.args = [inner, ast.Constant(name), ast.Constant(step)]
    return with_helpers(tree, HELPERS)


def _with_sets_reversed(solution: str) -> str:
    def reordered(node: ast.expr) -> ast.expr:
        is_starred = isinstance(node, ast.Starred)
        return node if is_starred else ast.Call(ast.Name("_kavra_set"), [node], [])

    tree = ast.parse(solution)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = reordered(node.iter)
        elif isinstance(node, ast.Starred) and isinstance(node.ctx, ast.Load):
            node.value = reordered(node.value)
        elif isinstance(node, ast.Call) and _name(node, tree) in ITERATING:
            node.args = list(map(reordered, node.args))
    return with_helpers(tree, HELPERS)


def _variants(solution: str, tree: ast.Module) -> Iterator[Variant]:
    called = {_name(node, tree) for node in ast.walk(tree)}
    for name in sorted(called.intersection(WITH_SIGNS)):
        message = f"the signs of the vectors from `{name}` are arbitrary"
        for step in (1, 2):
            program = _with_other_result(solution, name, "_kavra_signs", step)
            yield Variant(program, name, f"{message}, and other signs fail; {SIGN_REMEDY}")
    for name in sorted(called.intersection(WITH_ORDER)):
        message = f"the order of the eigenvalues from `{name}` is arbitrary"
        program = _with_other_result(solution, name, "_kavra_reversed")
        yield Variant(program, name, f"{message}, and another order fails; {ORDER_REMEDY}")
    has_literal = any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(tree))
    if has_literal or called & {"set", "frozenset", "keys"}:
        message = f"the order of a set is arbitrary, and another order fails; {ORDER_REMEDY}"
        yield Variant(_with_sets_reversed(solution), "set(", message)


def arbitrary_results(
    spec: CodeSpec, reference: Reference, context: GradingContext
) -> Iterator[Finding]:
    solution = spec.solution.removeprefix("\ufeff")
    variants = list(_variants(solution, tree)) if (tree := parse(solution)) else []
    # The helpers have loops, and the rules are not what is being tried here.
    lenient = spec.model_copy(update={"forbid": ()})
    passed = set(passing(lenient, reference, (variant.program for variant in variants), context))
    refused = {v.message: v.word for v in variants if v.program not in passed}
    for message, word in refused.items():
        yield Finding(("solution",), message, "warning", NAME, Mention(word))
