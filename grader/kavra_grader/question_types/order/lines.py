"""The lines of an order question, and which of them must come before which."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ...items import Item
from ...question import Id
from .effects import Effects, effects_of

# A longer line keeps its place, so that comparing the lines' names stays quick.
MAX_CHARACTERS = 500
# The start of a block, or a statement that leaves one.
CONTROL_FLOW = re.compile(
    r"\s*(?:(?:return|break|continue|raise|yield)\b"
    r"|(?:def|class|if|elif|else|for|while|with|try|except|finally)\b.*:\s*(?:#.*)?$)",
    re.DOTALL,
)


class Line(Item):
    after: Annotated[tuple[Id, ...], Field(max_length=100)] | None = None
    """The ids of the lines that this one must follow."""


def _code(line: Line) -> str:
    text = line.text.own
    return text[1:-1] if re.fullmatch("`[^`]+`", text) else text


def _indent(code: str) -> int:
    return len(code) - len(code.lstrip(" \t"))


def predecessors(lines: Sequence[Line]) -> list[set[int]]:
    """For each line, returns the positions of the lines that must come before it."""
    codes = list(map(_code, lines))
    effects: list[Effects | None] = [
        effects_of(code) if len(code) <= MAX_CHARACTERS else None for code in codes
    ]
    lists = [set(line.after) for line in lines if line.after]

    def must_precede(early: int, late: int) -> bool:
        first, second, after = effects[early], effects[late], lines[late].after
        if lines[early].id in (after or ()) or _indent(codes[early]) != _indent(codes[late]):
            return True
        if CONTROL_FLOW.match(codes[early]) or CONTROL_FLOW.match(codes[late]):
            return True
        if first and second and first.conflicts_with(second):
            return True
        if after is not None or any({lines[early].id, lines[late].id} <= ids for ids in lists):
            return False
        return not (first and second and first.is_plain and second.is_plain)

    return [{at for at in range(late) if must_precede(at, late)} for late in range(len(lines))]
