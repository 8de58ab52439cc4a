"""Attention whose queries and keys are made from two different sequences."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..flow import origins
from ..solution import Solution
from .products import products, rearranged, score_products


@dataclass(frozen=True)
class Crossing:
    """Where each sequence is read."""

    query: ast.expr
    key: ast.expr
    values: list[ast.expr]


def _projected(solution: Solution) -> Iterator[Crossing]:
    found = products(solution)

    def sequences(side: ast.expr) -> list[ast.expr]:
        return [found[o].left for o in origins(solution, side, rearranged) if o in found]

    for scores in score_products(solution):
        for query, key in zip(sequences(scores.left), sequences(scores.right), strict=False):
            together = solution.names.scope(query) is solution.names.scope(key)
            if together and not solution.names.same(query, key):
                lefts = (product.left for product in found.values())
                values = [x for x in lefts if x is not key and solution.names.same(x, key)]
                yield Crossing(query, key, values)


def _passed(solution: Solution) -> Iterator[Crossing]:
    """`attention(y, enc, enc)`."""
    attending = {solution.names.scope(scores.node) for scores in score_products(solution)}
    for node in solution.expressions:
        match node:
            case ast.Call(args=[query, key, value, *_]) if (
                solution.names.function(node) in attending
            ):
                if solution.names.same(key, value) and not solution.names.same(query, key):
                    yield Crossing(query, key, [value])


def crossings(solution: Solution) -> list[Crossing]:
    return list(_passed(solution)) or list(_projected(solution))
