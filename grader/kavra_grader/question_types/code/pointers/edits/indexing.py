"""Edits of indices and slices."""

import ast
from collections.abc import Iterator

from .....pointer import Fault
from ..alignment import Alignment
from ..source import OWN_CODE, Edit, Source
from ..trace import ARRAYS, Trace


def _slices(source: Source, node: ast.Slice) -> Iterator[tuple[str, str]]:
    """Yields other slices, each with its description."""
    start, stop, step = (source.code(p) if p else "" for p in (node.lower, node.upper, node.step))
    shapes = ["{b}:{a}:{c}", ":{b}:{c}", "{a}::{c}", "{a}:{b}", "{a}{b}", "1:{b}:{c}", "{a}:-1:{c}"]
    shapes += ["-({a}{b}):", ":-({a}{b})", "{a}:{b}:-1", "{a}:{b}:2", "{a}::{b}"]
    names = {"a": "a" * bool(start), "b": "b" * bool(stop), "c": "c" * bool(step)}
    old = "{a}:{b}:{c}".format(**names).removesuffix(":")
    for shape in shapes:
        new = shape.format(**names)
        yield (
            shape.format(a=start, b=stop, c=step),
            f"[{old}] → [{new.removesuffix(':') if new.count(':') > 1 else new}]",
        )


def _subscript(trace: Trace, node: ast.Subscript) -> Iterator[Edit]:
    source, index = trace.source, node.slice
    owner = source.operand(node.value)
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    texts = list(map(source.code, parts))

    def indexed(new: list[str], cost: float, repair: str) -> Edit:
        return source.replace(index, ", ".join(new), Fault.INDEX, cost, repair)

    if len(parts) == 2:
        yield indexed(texts[::-1], 1.3, "[i, j] → [j, i]")
        text = f"{owner}[{texts[0]}][{texts[1]}]"
        yield source.replace(node, text, Fault.INDEX, 1.5, "[i, j] → [i][j]")
    for at, part in enumerate(parts):
        before, after = texts[:at], texts[at + 1 :]
        if len(parts) > 1:
            yield indexed([*before, *after], 1.6, "[i, j] → [i]")
        if isinstance(part, ast.Slice):
            for text, repair in _slices(source, part):
                yield indexed([*before, text, *after], 1.6, repair)
            if after:
                rows = f"np.arange(len({owner}))"
                yield indexed([*before, rows, *after], 1.6, "[:, j] → [np.arange(n), j]")
        else:
            for shape in (":{}", "{}:", ":"):
                new = shape.format(texts[at])
                yield indexed([*before, new, *after], 1.9, f"[i] → [{shape.format('i')}]")
    if trace.may_be(node.value, *ARRAYS) and trace.axes(node.value) > 1:
        for front in (":", "...", f"np.arange(len({owner}))"):
            yield indexed([front, *texts], 1.4, f"[i] → [{front[:9]}, i]")
    if isinstance(inner := node.value, ast.Subscript) and len(parts) == 1:
        array, first = source.operand(inner.value), source.code(inner.slice)
        for text, new in (
            (f"[{texts[0]}][{first}]", "[j][i]"),
            (f"[{first}, {texts[0]}]", "[i, j]"),
        ):
            yield source.replace(node, array + text, Fault.INDEX, 1.3, f"[i][j] → {new}")
    if isinstance(node.ctx, ast.Load):
        yield source.replace(node, owner, Fault.INDEX, 1.8, f"{OWN_CODE}[i] → {OWN_CODE}")
        if len(parts) == 1 and not isinstance(index, ast.Slice):
            yield source.replace(node, texts[0], Fault.INDEX, 1.8, f"{OWN_CODE}[i] → i")
            if trace.may_be(node.value, "function"):
                yield source.replace(
                    node, f"{owner}({texts[0]})", Fault.BRACKETS, 1.2, "f[a] → f(a)"
                )
            if trace.may_be(node.value, "dict"):
                text = f"{owner}.get({texts[0]}, 0)"
                yield source.replace(node, text, Fault.INDEX, 1.5, "[key] → .get(key, 0)")
            if trace.may_be(node.value, "list"):
                text = f"{owner}.index({texts[0]})"
                yield source.replace(node, text, Fault.INDEX, 1.5, "[item] → .index(item)")


def edits(alignment: Alignment) -> Iterator[Edit]:
    trace, source = alignment.answer, alignment.answer.source
    for node in source.nodes:
        if isinstance(node, ast.Subscript | ast.Tuple) and source.statement(node) in trace.ran:
            if any(isinstance(each, ast.JoinedStr) for each in source.ancestors(node)):
                continue
            if isinstance(node, ast.Subscript):
                yield from _subscript(trace, node)
            elif 1 < len(node.elts) < 5 and not isinstance(source.parents[node], ast.Subscript):
                texts = list(map(source.code, node.elts))
                for at in range(len(texts) - 1):
                    swapped = [*texts[:at], texts[at + 1], texts[at], *texts[at + 2 :]]
                    yield source.replace(
                        node, ", ".join(swapped), Fault.VARIABLE, 1.3, "a, b → b, a"
                    )
                if isinstance(node.ctx, ast.Load):
                    yield source.replace(
                        node, f"[{', '.join(texts)}]", Fault.TYPE, 1.8, "(a, b) → [a, b]"
                    )
