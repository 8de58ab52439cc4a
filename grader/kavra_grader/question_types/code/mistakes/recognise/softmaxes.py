"""Finds softmaxes, and other divisions of an array by its own sums."""

import ast
from dataclasses import dataclass

from ..edits import Edit, code, together
from ..flow import origins, trace
from ..solution import Solution, cached_search
from .operations import called_name, cellwise, operation
from .reductions import Reduction, broadcast, reductions


@dataclass(frozen=True)
class Softmax:
    total: Reduction
    quotient: ast.BinOp | None
    """The division by the sum, or None in a log-softmax."""
    logits: list[ast.expr]
    """The arguments of `exp`. There are none where plain counts are normalised."""
    shifts: dict[ast.BinOp, Reduction]
    """Each subtraction of a maximum."""

    def shifted(self, axis: ast.expr | int | None, *, keep: bool = True) -> Edit:
        """Subtracts the maximum along this axis, as an answer may even if the solution does not."""
        if self.shifts or not self.quotient:
            return together(peak.along(axis, keep=keep) for peak in self.shifts.values())
        shift = "z - _np.max(z, axis=axis, keepdims=keep)"
        return {z: code(shift, z=z, axis=axis, keep=keep) for z in self.logits}

    def unshifted(self) -> Edit:
        return together(
            {peak.node: code("0 * _np.isnan(peak)", peak=peak.node)}
            for peak in self.shifts.values()
        )


def _shifts(solution: Solution, logits: list[ast.expr]) -> dict[ast.BinOp, Reduction]:
    return {
        node: peak
        for z in logits
        for node in trace(solution, z, cellwise)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
        for source in origins(solution, node.right, broadcast)
        if (peak := reductions(solution).get(source)) and peak.call.name in ("max", "amax")
    }


@cached_search
def softmaxes(solution: Solution) -> list[Softmax]:
    def exponents(*nodes: ast.expr) -> list[ast.expr]:
        sources = (source for node in nodes for source in origins(solution, node, cellwise))
        calls = (operation(solution, source, "exp") for source in sources)
        return list(dict.fromkeys(call.args[0] for call in calls if call))

    divisions: dict[ast.AST, list[ast.BinOp]] = {}
    for node in solution.expressions:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            for source in origins(solution, node.right, broadcast):
                divisions.setdefault(source, []).append(node)
    found = []
    for total in reductions(solution).values():
        if total.call.name == "sum":
            summed = total.call.args[0]
            own = (d for d in divisions.get(total.node, []) if solution.names.same(d.left, summed))
            quotient = next(own, None)
            logits = exponents(summed, *([quotient.left] if quotient else []))
            if quotient or logits:
                found.append(Softmax(total, quotient, logits, _shifts(solution, logits)))
    return found


def other_reductions(solution: Solution) -> list[Reduction]:
    """Finds the reductions along an axis that are not part of a softmax."""
    taken = {part.node for s in softmaxes(solution) for part in (s.total, *s.shifts.values())}
    return [r for r in reductions(solution).values() if r.axis and r.node not in taken]


def _library_softmax_calls(solution: Solution) -> list[ast.Call]:
    """Finds calls of a softmax that the solution does not define."""
    return [
        node
        for node in solution.expressions
        if isinstance(node, ast.Call) and called_name(node) == "softmax" and node.args
        if not solution.names.function(node)
    ]


@cached_search
def before_softmax(solution: Solution) -> set[ast.AST]:
    """Returns every node between the raw scores and a softmax."""
    logits = [z for softmax in softmaxes(solution) for z in softmax.logits]
    logits += [call.args[0] for call in _library_softmax_calls(solution)]
    return {node for z in logits for node in trace(solution, z, cellwise)}


def stabilised(solution: Solution) -> Edit:
    return together(s.shifted(s.total.axis) for s in softmaxes(solution) if not s.shifts)


def deferred(value: ast.expr, step: ast.expr) -> ast.expr:
    """Wraps `value` so that `step`, an expression of `_weights`, runs after the next softmax."""
    return code("_kavra_defer(value, lambda _weights: step)", value=value, step=step)


def resuming(solution: Solution, edit: Edit) -> Edit:
    """Extends an edit that uses `deferred`, so that each softmax applies the saved step."""
    results: list[ast.expr] = [s.quotient for s in softmaxes(solution) if s.quotient and s.logits]
    results += _library_softmax_calls(solution)
    resumed: Edit = {node: code("_kavra_resume(weights)", weights=node) for node in results}
    return edit | resumed if edit and results else {}
