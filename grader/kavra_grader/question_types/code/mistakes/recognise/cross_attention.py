"""Finds attention whose queries and keys come from two different sequences."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..flow import origins
from ..solution import Solution
from .products import products, rearranged, score_products


@dataclass(frozen=True)
class CrossAttention:
    """The expressions from which the queries, keys and values are made."""

    query: ast.expr
    key: ast.expr
    values: list[ast.expr]


def _from_projections(solution: Solution) -> Iterator[CrossAttention]:
    found = products(solution)

    def sequences(side: ast.expr) -> list[ast.expr]:
        return [found[o].left for o in origins(solution, side, rearranged) if o in found]

    for scores in score_products(solution):
        for query, key in zip(sequences(scores.left), sequences(scores.right), strict=False):
            together = solution.names.scope(query) is solution.names.scope(key)
            if together and not solution.names.same(query, key):
                lefts = (product.left for product in found.values())
                values = [x for x in lefts if x is not key and solution.names.same(x, key)]
                yield CrossAttention(query, key, values)


def _from_arguments(solution: Solution) -> Iterator[CrossAttention]:
    """Finds calls such as `attention(y, enc, enc)`."""
    attending = {solution.names.scope(scores.node) for scores in score_products(solution)}
    for node in solution.expressions:
        match node:
            case ast.Call(args=[query, key, value, *_]) if (
                solution.names.function(node) in attending
            ):
                if solution.names.same(key, value) and not solution.names.same(query, key):
                    yield CrossAttention(query, key, [value])


def cross_attentions(solution: Solution) -> list[CrossAttention]:
    return list(_from_arguments(solution)) or list(_from_projections(solution))
