"""The edits that a search tries, the likeliest first."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice, pairwise
from operator import attrgetter
from typing import Any

from .....pointer import Fault
from ..alignment import Alignment
from ..source import Edit
from ..trace import Trace
from . import (
    arguments,
    brackets,
    calls,
    conversions,
    indexing,
    moves,
    operators,
    solution_parts,
    statements,
    values,
)

SLIPS = (operators, values, calls, arguments, brackets, indexing, statements, moves, conversions)
LIKELY_COST = 1.95
NUMPY = re.compile(r"\bnp\.")
MAX_EDITS, CHECK_EVERY = 6000, 200
# A learner often makes one slip twice, such as the same wrong axis in `max` and in `sum`.
REPEATABLE_COST, REPEAT_COST = 2, 0.6
# What already gives one of the solution's values is seldom at fault.
RIGHT_VALUE_COST, RIGHT_STATEMENT_COST = 0.6, 0.5
RAISING_BONUS, STRAY_BONUS, SYMPTOM_BONUS = 0.3, 0.4, 0.8
BYPASS_COST = 1.2


def _repeated(edits: list[Edit]) -> Iterator[Edit]:
    groups: dict[object, list[Edit]] = defaultdict(list)
    for edit in edits:
        if edit.cost <= REPEATABLE_COST and len(edit.splices) == 1:
            if edit.fault is Fault.VARIABLE:
                groups[edit.line, getattr(edit.node, "id", None), edit.splices[0].text].append(edit)
            elif edit.fault not in (Fault.MISSING_STEP, Fault.EXTRA_STEP):
                groups[edit.line, edit.repair].append(edit)
                groups[edit.repair].append(edit)
    for group in groups.values():
        splices = sorted({edit.splices[0] for edit in group})
        if len(splices) > 1 and all(a.end <= b.start for a, b in pairwise(splices)):
            first = min(group, key=lambda edit: edit.line)
            yield first._replace(splices=tuple(splices), cost=first.cost + REPEAT_COST)


def _suspicion(alignment: Alignment, node: Any) -> float:
    trace = alignment.answer
    statement = trace.source.statement(node)
    if statement is trace.raising:
        return -RAISING_BONUS
    around = (each for each in trace.source.ancestors(node) if isinstance(each, ast.expr))
    cost = RIGHT_VALUE_COST * any(map(alignment.is_surely_right, around))
    value = getattr(statement, "value", None)
    if alignment.strays(value):
        return cost - STRAY_BONUS
    return cost + RIGHT_STATEMENT_COST * alignment.is_surely_right(value)


def _last_reads(trace: Trace, node: Any) -> dict[str, Any]:
    """Returns the bindings of the assigned variables that only this expression reads."""
    if not isinstance(node, ast.expr):
        return {}
    inside, source = set(ast.walk(node)), trace.source
    return {
        name: binding
        for name, binding in trace.variables(node).items()
        if name in trace.reads and inside.issuperset(trace.reads[name])
        if isinstance(binding, ast.Name) and not isinstance(source.statement(binding), ast.For)
        if source.statement(binding) is not source.statement(node)
    }


def _bypassed(edit: Edit, last_reads: dict[str, Any], trace: Trace) -> Any:
    (start, end, _), *_ = edit.splices
    for name, binding in last_reads.items():
        is_removed = all(start <= trace.source.start(read) < end for read in trace.reads[name])
        if is_removed and not any(re.search(rf"\b{name}\b", each.text) for each in edit.splices):
            return binding
    return None


def _weighed(
    alignment: Alignment, found: Iterable[Edit], symptom: Fault | None, check: Callable[[], None]
) -> list[Edit]:
    """Returns the distinct edits, with what the trace says of their places added to their costs."""
    trace, has_numpy = alignment.answer, "numpy as np" in alignment.answer.source.text
    suspicion, last_reads = (
        cache(partial(_suspicion, alignment)),
        cache(partial(_last_reads, trace)),
    )
    distinct: dict[object, Edit] = {}
    for count, edit in enumerate(islice(found, MAX_EDITS)):
        if not count % CHECK_EVERY:
            check()
        if has_numpy or not NUMPY.search(edit.splices[-1].text):
            bypasses = _bypassed(edit, last_reads(edit.node), trace)
            cost = edit.cost + suspicion(edit.node) + BYPASS_COST * bool(bypasses)
            cost -= SYMPTOM_BONUS * (edit.fault is symptom)
            if edit.splices not in distinct or cost < distinct[edit.splices].cost:
                distinct[edit.splices] = edit._replace(cost=cost, bypasses=bypasses)
    return list(distinct.values())


def rounds_of_edits(
    alignment: Alignment, symptom: Fault | None, check_time: Callable[[], None]
) -> Iterator[list[Edit]]:
    """Yields the likely slips, and then all other edits. Most searches end in the first round."""
    order = attrgetter("cost", "line")
    found = chain.from_iterable(family.edits(alignment) for family in SLIPS)
    slips = _weighed(alignment, found, symptom, check_time)
    slips += _repeated(slips)
    yield sorted((edit for edit in slips if edit.cost <= LIKELY_COST), key=order)
    borrowed = _weighed(alignment, solution_parts.edits(alignment), symptom, check_time)
    yield sorted([*(edit for edit in slips if edit.cost > LIKELY_COST), *borrowed], key=order)
