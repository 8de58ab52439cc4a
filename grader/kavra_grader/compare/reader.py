"""Reads printed output as numbers, booleans, words and nested brackets, in one pass."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from .grid import PrintedSet

MAX_DEPTH = 32
# Each level of sets within sets multiplies the work of pairing them. Deeper ones keep their order.
MAX_BRACES = 5
# Beyond this int() is slow, and then refuses.
MAX_DIGITS = 4000

# Every repeat is possessive or bounded, so that no input makes the scan go back over itself.
_DECIMAL = r"(?:[0-9]++(?:\.[0-9]*+)?+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
_SPECIAL = r"(?:nan|NaN|Infinity|inf|Inf)"
_PART = rf"(?:{_DECIMAL}|{_SPECIAL})"
TOKEN = re.compile(
    rf"""
      (?P<gap>[\s,]++)
    | (?P<dots>\.\.++)
    | (?P<ordinal>[0-9]{{1,3}}+\.(?=\ [^\W0-9]))
    | (?P<complex>[-+]?{_PART}(?:\ *+[-+]{_PART})?j(?!\w))
    | (?P<number>[-+−]?(?:{_DECIMAL}|{_SPECIAL}(?!\w)))
    | (?P<boolean>(?:True|False|(?:np|numpy)\.(?:True_|False_))(?!\w))
    | (?P<empty_set>(?:frozen)?set\(\))
    | (?P<wrapper>(?:array|matrix|list|tensor|torch\.Size|rec\.array|frozenset|Counter|OrderedDict
        |dict_(?:keys|values|items)|(?:np|numpy)\.(?:array|bool_?|str_|u?int[0-9]*+|float[0-9]++
        |complex[0-9]++|u?longlong|c?longdouble|void|record))\(
        |defaultdict\((?:<[^\n]{{1,200}}?>|None),(?=\ \{{))
    | (?P<word>[^\W0-9]\w*+)
    | (?P<open>[(\[{{])
    | (?P<close>[)\]}}])
    | (?P<mark>.)
    """,
    re.VERBOSE | re.DOTALL,
)
# What a repr says after the values.
SUFFIX = re.compile(
    r"""dtype=(?:'[^'\n]{1,40}+'|"[^"\n]{1,40}+"|[\w.]{1,40}+(?:\(\))?+)"""
    r"|shape=\([0-9, ]{0,200}+\)|requires_grad=True|grad_fn=<\w{1,80}+>"
)
STRUCTURED_DTYPE = re.compile(r"dtype=[(\[{]")
QUOTED = re.compile(r"""(?<![\w\\])(['"])((?:(?!\1)[^\\\n]|\\.){0,200}+)\1""")


class Quoted(str):
    """A string inside brackets. It is a value, while a plain `str` is a word or a mark."""

    def __repr__(self) -> str:
        return f"'{self}'"


class Ordinal(float):
    """A number that may belong to a label, as in the Turkish `2. satır`."""


class Line(NamedTuple):
    """A line of output, or all the lines of a bracket that spans several."""

    items: list[Any]
    start: int
    end: int


class TooLong(Exception):
    """The text has more tokens than the reader was allowed."""


def _as_one(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else tuple(items)


def _key(items: list[Any]) -> Any:
    key = _as_one(items)
    return frozenset(key) if isinstance(key, PrintedSet) else key


@dataclass
class _Bracket:
    opening: str
    start: int
    items: list[Any] = field(default_factory=list)
    commas: list[int] = field(default_factory=list)
    """How many items stand before each comma. Only for braces."""
    breaks: list[tuple[int, int]] = field(default_factory=list)
    """How many items stand before each line end, and where in the text it is."""

    def value(self, text: str, end: int) -> Any:
        if self.opening == "{":
            return self._dict_or_set()
        if len(self.items) == 1:
            # Python writes a complex number inside brackets of its own.
            bare = isinstance(self.items[0], complex) and "," not in text[self.start : end]
            if len(self.opening) > 1 or (self.opening == "(" and bare):
                return self.items[0]
        return tuple(self.items) if self.opening == "(" else self.items

    def _dict_or_set(self) -> Any:
        cuts = pairwise([0, *self.commas, len(self.items)])
        members = [self.items[start:end] for start, end in cuts if start < end]
        colons = [_colon(member) for member in members]
        if members and not any(colons):
            return PrintedSet(self.items)
        # A key such as a list cannot be hashed, and then this was no dict.
        with suppress(TypeError):
            pairs = {
                _key(member[:at]): _as_one(member[at + 1 :])
                for member, at in zip(members, colons, strict=True)
                if at
            }
            if len(pairs) == len(members):
                return pairs
        return self.items


def _colon(items: list[Any]) -> int:
    return next((at for at, item in enumerate(items) if type(item) is str and item == ":"), 0)


def _number(token: str) -> int | float | str:
    token = token.replace("−", "-")
    if token.lstrip("+-").isdigit():
        return int(token) if len(token) <= MAX_DIGITS else token
    value = float(token)
    # 1e999 is not an infinity.
    return token if math.isinf(value) and token[-1].isdigit() else value


def _lines(stack: list[_Bracket], start: int, end: int) -> list[Line]:
    """A bracket that was never closed is a word, and does not hold its lines together."""
    items, breaks = stack[0].items, stack[0].breaks
    for bracket in stack[1:]:
        items.append(bracket.opening)
        breaks += [(len(items) + before, at) for before, at in bracket.breaks]
        items += bracket.items
    cuts = pairwise([(0, start), *breaks, (len(items), end)])
    return [Line(items[a:b], first, last) for (a, first), (b, last) in cuts if a < b]


def read_lines(text: str, max_tokens: int, start: int, end: int) -> tuple[list[Line], int]:
    """Reads a part of `text`, and returns its lines and its number of tokens. Raises TooLong.

    Words and marks become strings. Brackets become lists, tuples, dicts and sets.
    """
    stack, at, tokens = [_Bracket("", 0)], start, 0
    while at < end:
        if (tokens := tokens + 1) > max_tokens:
            raise TooLong
        bracket = stack[-1]
        items = bracket.items
        if bracket.opening[1:]:
            if suffix := SUFFIX.match(text, at, end):
                at = suffix.end()
                continue
            if len(stack) <= MAX_DEPTH and (dtype := STRUCTURED_DTYPE.match(text, at, end)):
                at = dtype.end()
                stack.append(_Bracket("dtype", at))
                continue
            if text[at] == "'" and bracket.opening.endswith("longdouble("):
                # numpy puts these numbers in quotes.
                at += 1
                continue
        if bracket.opening and text[at] in "'\"" and (quoted := QUOTED.match(text, at, end)):
            items.append(Quoted(quoted[2]))
            at = quoted.end()
            continue
        found = TOKEN.match(text, at, end)
        assert found
        token, at = found[0], found.end()
        match found.lastgroup:
            case "gap":
                if "\n" in token:
                    bracket.breaks.append((len(items), at))
                if bracket.opening == "{" and "," in token:
                    bracket.commas.append(len(items))
            case "ordinal":
                items.append(float(token) if bracket.opening else Ordinal(token))
            case "complex":
                items.append(complex(token.replace(" ", "")))
            case "number":
                items.append(_number(token))
            case "boolean":
                items.append("True" in token)
            case "empty_set":
                items.append(PrintedSet())
            case "word" if token == "None":
                items.append(None)
            case "open" | "wrapper" if len(stack) <= MAX_DEPTH:
                too_deep = (
                    token == "{" and [each.opening for each in stack].count("{") >= MAX_BRACES
                )
                stack.append(_Bracket("[" if too_deep else token, at))
            case "close" if bracket.opening:
                if stack.pop().opening != "dtype":
                    stack[-1].items.append(bracket.value(text, at))
            case _:
                items.append("'" if token == '"' else token)
    return _lines(stack, start, end), tokens
