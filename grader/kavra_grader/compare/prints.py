"""A program's output, split into prints.

A print is one line, or all the lines of one value, such as a matrix.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kavra_sandbox import Opaque

from .grid import normalise
from .labels import is_text, without_labels
from .reader import Line, TooLong, read_lines

# Stands for output that is too long to be right. It equals nothing.
UNREAD = Opaque("output that is far too long")
# numpy indents the later lines of an array, so a line that is not indented starts a print.
PRINT_START = re.compile(r"\n(?=[^\s)\]}])")
# What looking at one more print of a long output counts for, in tokens.
TOKENS_PER_PRINT = 10


@dataclass(frozen=True, eq=False)
class Print:
    """The normalised items of one print, and where it stands in the output's text."""

    items: list[Any]
    start: int
    end: int

    @cached_property
    def readings(self) -> tuple[list[Any], ...]:
        return without_labels(self.items)


class Output(list[Any]):
    """All the items of an output in order, with the prints that they came from."""

    def __init__(self, items: Iterable[Any], text: str, prints: Iterable[Print] = ()) -> None:
        super().__init__(items)
        self.text = text
        self.prints = list(prints)
        self.may_drop_prints = True

    @property
    def too_long(self) -> bool:
        """If it is, `prints` has only the last short ones."""
        return bool(self) and self[0] is UNREAD

    def text_of(self, prints: Iterable[Print]) -> str:
        return "\n".join(self.text[each.start : each.end].strip() for each in prints)

    @cached_property
    def has_text(self) -> bool:
        return any(map(is_text, self))


def _print(line: Line) -> Print:
    return Print([normalise(item) for item in line.items], line.start, line.end)


def _last_short_prints(text: str, max_tokens: int) -> list[Print]:
    """Reads backwards, and passes over what is too long to be the result."""
    longest, end = max_tokens // 4, len(text) + 1
    prints: list[Print] = []
    for piece in reversed(PRINT_START.split(text)):
        start = end - len(piece) - 1
        if (max_tokens := max_tokens - TOKENS_PER_PRINT) < 0:
            break
        if len(piece.split(None, longest)) <= longest and piece.count("[") <= longest:
            try:
                lines, tokens = read_lines(text, max_tokens, start, end - 1)
            except TooLong:
                break
            max_tokens -= tokens
            prints += map(_print, reversed(lines))
        end = start
    return prints[::-1]


def read_values(text: str, max_tokens: int) -> Output:
    """Reads an output as values and words. The work is bounded by `max_tokens`."""
    try:
        if len(text) > max_tokens and len(text.split(None, max_tokens)) > max_tokens:
            raise TooLong
        prints = list(map(_print, read_lines(text, max_tokens, 0, len(text))[0]))
    except TooLong:
        return Output([UNREAD], text, _last_short_prints(text, max_tokens))
    return Output((item for each in prints for item in each.items), text, prints)


def read_exactly(text: str, max_lines: int) -> Output:
    """Reads an output as lines of text."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n", max_lines)
    if len(lines) > max_lines:
        return Output([UNREAD], text)
    return Output([line.rstrip() for line in lines] if text.strip() else [], text)
