"""Finds sums, means, maxima and the like, with their axis and any code that restores that axis."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from .....translation import gettext
from ..edits import Edit, code
from ..flow import constant, trace
from ..solution import Solution, cached_search
from .operations import Operation, cellwise, operation

SUM = gettext("sum")
MAXIMUM = gettext("maximum")
MINIMUM = gettext("minimum")
NOUNS = {
    "sum": SUM,
    "max": MAXIMUM,
    "amax": MAXIMUM,
    "argmax": MAXIMUM,
    "min": MINIMUM,
    "amin": MINIMUM,
    "argmin": MINIMUM,
    "mean": gettext("mean"),
    "var": gettext("variance"),
    "std": gettext("standard deviation"),
    "prod": gettext("product"),
    "norm": gettext("norm"),
}


@dataclass(frozen=True)
class Reduction:
    call: Operation
    axis: ast.expr | None
    number: int | None
    """The axis, if it is a single constant."""
    restorers: Edit
    """An edit that removes each `[:, None]` or the like that is used in place of `keepdims`."""

    @property
    def node(self) -> ast.Call:
        return self.call.node

    @property
    def keeps(self) -> bool:
        keepdims = self.call.keywords.get("keepdims")
        return bool(self.restorers) or bool(keepdims and getattr(keepdims, "value", True))

    def along(self, axis: ast.expr | int | None, *, keep: bool) -> Edit:
        before_axis = _axis_index(self.call) - (len(self.call.args) - len(self.node.args))
        keywords = [k for k in self.node.keywords if k.arg not in ("axis", "keepdims")]
        keywords.append(ast.keyword("axis", code("axis", axis=axis)))
        if keep:
            keywords.append(ast.keyword("keepdims", ast.Constant(True)))
        new = ast.Call(self.node.func, self.node.args[:before_axis], keywords)
        return {**self.restorers, self.node: new}


def _axis_index(call: Operation) -> int:
    return 2 if call.name == "norm" else 1


def without_new_axis(solution: Solution, node: ast.AST) -> ast.expr | None:
    """The `x` of `x[:, None]`, `np.expand_dims(x, -1)` or `x.reshape(-1, 1)`."""
    if isinstance(node, ast.Subscript):
        index = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        parts = {ast.unparse(part).rpartition(".")[2] or "..." for part in index}
        return node.value if parts - {":", "..."} in ({"None"}, {"newaxis"}) else None
    if call := operation(solution, node, "expand_dims"):
        return call.args[0]
    if call := operation(solution, node, "reshape"):
        last = call.args[-1]
        sizes = last.elts if isinstance(last, ast.Tuple) else call.args[1:]
        return call.args[0] if len(sizes) > 1 and "1" in map(ast.unparse, sizes) else None
    return None


def broadcast(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    """A step for `trace`, through a new axis and what `cellwise` enters."""
    inner = without_new_axis(solution, node)
    yield from [inner] if inner else cellwise(solution, node)


@cached_search
def reductions(solution: Solution) -> dict[ast.AST, Reduction]:
    restorers: dict[ast.AST, Edit] = {}
    for node in solution.expressions:
        if inner := without_new_axis(solution, node):
            for source in trace(solution, inner, cellwise):
                restorers.setdefault(source, {})[node] = inner
    found: dict[ast.AST, Reduction] = {}
    for node in solution.expressions:
        if call := operation(solution, node, *NOUNS):
            axis = call.argument(_axis_index(call), "axis")
            number = constant(solution, axis)
            whole = number if isinstance(number, int) else None
            own = restorers.get(node, {}) if "keepdims" not in call.keywords else {}
            found[node] = Reduction(call, axis, whole, own)
    return found


def by_function(solution: Solution, found: list[Reduction]) -> list[list[Reduction]]:
    """Groups reductions by function, since a layer norm's mean and variance belong together."""
    groups: dict[object, list[Reduction]] = {}
    for reduction in found:
        groups.setdefault((solution.names.scope(reduction.node), reduction.number), []).append(
            reduction
        )
    return list(groups.values())
