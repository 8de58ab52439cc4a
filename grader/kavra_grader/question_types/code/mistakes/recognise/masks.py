"""Finds where scores are masked: by `np.where`, by assigning to an index, or by adding a mask."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..edits import Edit, code, together
from ..flow import literal, origins, trace
from ..solution import Solution, cached_search
from .infinities import (
    constant_array_parts,
    is_constant_array,
    is_fill,
    is_huge_literal,
    is_huge_value,
)
from .operations import contents, operation
from .softmaxes import before_softmax, stabilised

# A fully masked row becomes NaN, equal weights or the unmasked weights, depending on the style.
MASKING_STYLES = (
    "_np.where(hidden, -_np.inf, scores)",
    "_np.where(hidden, -1e9, scores)",
    "scores + _np.where(hidden, -1e9, 0)",
)
ROW_TESTS = ("any", "all", "isnan", "isfinite", "isinf", "isneginf", "sum")


@dataclass(frozen=True)
class Mask:
    node: ast.expr | ast.Assign
    scores: ast.expr
    hidden: ast.expr
    """An expression that is true in the masked cells."""
    source: ast.expr
    """The part of the solution that says which cells those are."""
    on_scores: bool
    """Whether it is applied to scores. If not, it only builds an array of 0 and minus infinity."""

    def becomes(self, value: ast.expr) -> Edit:
        if isinstance(self.node, ast.expr):
            return {self.node: value}
        return {self.node: ast.Assign([code("scores[...]", scores=self.scores)], value)}

    def rewritten(self, template: str, *, flipped: bool = False) -> Edit:
        hidden = code("~hidden", hidden=self.hidden) if flipped else self.hidden
        return self.becomes(code(template, hidden=hidden, scores=self.scores))


def _direct_mask(solution: Solution, node: ast.AST) -> Mask | None:
    if (call := operation(solution, node, "where")) and len(call.args) == 3:
        condition, yes, no = call.args
        for fill, scores, test in ((no, yes, "logical_not(x)"), (yes, no, "not_equal(x, 0)")):
            if is_fill(solution, fill):
                hidden = code(f"_np.{test}", x=condition)
                return Mask(
                    call.node, scores, hidden, condition, not is_constant_array(solution, scores)
                )
    match node:
        case ast.Assign(targets=[ast.Subscript(value=scores, slice=index)], value=fill):
            counters = (solution.names.definitions(part) for part in ast.walk(index))
            # A loop masks a few cells at a time, so no single pass has the whole mask.
            looped = any(isinstance(source, ast.For) for found in counters for source in found)
            if is_fill(solution, fill) and not looped:
                picked = ast.Subscript(code("_np.s_"), index, ast.Load())
                hidden = code("_kavra_picked(scores, index)", scores=scores, index=picked)
                return Mask(node, scores, hidden, index, not is_constant_array(solution, scores))
    return None


def _additive_mask(solution: Solution, node: ast.AST, blanks: list[Mask]) -> Mask | None:
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Add | ast.Sub):
        return None
    words = ast.unparse(node) + solution.names.labels(node)
    if node not in before_softmax(solution) and not re.search("mask|tri[lu]|causal", words):
        return None
    filled = {source for mask in blanks for source in origins(solution, mask.scores)}
    for scores, addend in ((node.left, node.right), (node.right, node.left)):
        parts = trace(solution, addend, constant_array_parts)
        given = all(isinstance(source, ast.arg) for source in origins(solution, addend))
        named = given and "mask" in ast.unparse(addend) and node in before_softmax(solution)
        huge = any(is_huge_literal(part) or part in filled for part in parts)
        weighted = any(
            isinstance(part, ast.BinOp)
            and isinstance(part.op, ast.Mult)
            and (is_huge_value(solution, part.left) or is_huge_value(solution, part.right))
            for part in origins(solution, addend)
        )
        built = huge and is_constant_array(solution, addend) and not is_huge_value(solution, addend)
        if named or weighted or built:
            return Mask(node, scores, code("_np.abs(x) > 1e3", x=addend), addend, on_scores=True)
    return None


@cached_search
def fills(solution: Solution) -> list[Mask]:
    """Finds where minus infinity is written into chosen cells, of scores or of a constant array."""
    return [mask for node in solution.nodes if (mask := _direct_mask(solution, node))]


@cached_search
def masks(solution: Solution) -> list[Mask]:
    direct = fills(solution)
    blanks = [mask for mask in direct if not mask.on_scores]
    added = [
        mask for node in solution.expressions if (mask := _additive_mask(solution, node, blanks))
    ]
    return [mask for mask in direct if mask.on_scores] + added or blanks


def score_masks(solution: Solution) -> list[Mask]:
    return [mask for mask in masks(solution) if mask.on_scores]


def in_each_masking_style(
    solution: Solution, chosen: list[Mask], *, flipped: bool
) -> Iterator[Edit]:
    """Yields an edit for each masking style, since they differ once a whole row is masked."""
    for index, template in enumerate(MASKING_STYLES):
        edit = together(mask.rewritten(template, flipped=flipped) for mask in chosen)
        yield edit | stabilised(solution) if edit and index else edit


def _hides_nan(solution: Solution, node: ast.AST) -> ast.expr | None:
    if call := operation(solution, node, "nan_to_num"):
        return call.args[0]
    if (call := operation(solution, node, "where")) and len(call.args) == 3:
        kept = [side for side in call.args[1:] if literal(side) is None]
        tests = trace(solution, call.args[0], contents)
        if len(kept) == 1 and any(operation(solution, test, *ROW_TESTS) for test in tests):
            return kept[0]
    return None


def without_row_guards(solution: Solution) -> Edit:
    """Removes what keeps a fully masked row from giving NaN."""
    return {node: kept for node in solution.expressions if (kept := _hides_nan(solution, node))}


def guarded_or_not(solution: Solution, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Whoever gets the mask itself wrong has seldom dealt with fully masked rows."""
    unguarded = without_row_guards(solution)
    for edit in filter(None, edits):
        yield edit
        yield unguarded | edit
