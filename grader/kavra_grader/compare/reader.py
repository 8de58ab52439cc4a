"""Reads printed output as numbers, booleans, words and nested brackets, in one pass."""

import math
import re
import sys
from dataclasses import dataclass, field
from typing import Any

from kavra_sandbox import Opaque

# Stands for an output that is too long to be right. It equals nothing.
UNREAD = Opaque("output that is far too long")
MAX_DEPTH = 32
# Beyond this int() is slow, and then refuses.
MAX_DIGITS = 4000

# Every repeat is possessive or bounded, so that no input makes the scan go back over itself.
_DECIMAL = r"(?:[0-9]++(?:\.[0-9]*+)?+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
_SPECIAL = r"(?:nan|NaN|Infinity|inf|Inf)"
_PART = rf"(?:{_DECIMAL}|{_SPECIAL})"
TOKEN = re.compile(
    rf"""
      (?P<gap>[\s,]++)
    | (?P<complex>[-+]?{_PART}(?:\ *+[-+]{_PART})?j(?!\w))
    | (?P<number>[-+]?(?:{_DECIMAL}|{_SPECIAL}(?!\w)))
    | (?P<boolean>(?:True|False|(?:np|numpy)\.(?:True_|False_))(?!\w))
    | (?P<wrapper>(?:array|matrix|list|(?:np|numpy)\.(?:array|bool_?|str_|u?int[0-9]*+|float[0-9]++
        |complex[0-9]++|u?longlong|c?longdouble))\()
    | (?P<word>[^\W0-9]\w*+)
    | (?P<open>[(\[{{])
    | (?P<close>[)\]}}])
    | (?P<mark>.)
    """,
    re.VERBOSE | re.DOTALL,
)
SUFFIX = re.compile(
    r"""dtype=(?:'[^'\n]{1,40}+'|"[^"\n]{1,40}+"|[\w.]{1,40}+)|shape=\([0-9, ]{0,200}+\)"""
)
QUOTED = re.compile(r"""(?<![\w\\])(['"])((?:(?!\1)[^\\\n]|\\.){0,200}+)\1""")


@dataclass
class _Bracket:
    opening: str
    start: int
    items: list[Any] = field(default_factory=list)

    def value(self, text: str, end: int) -> Any:
        if len(self.items) == 1:
            # Python writes a complex number inside brackets of its own.
            bare = isinstance(self.items[0], complex) and "," not in text[self.start : end]
            if len(self.opening) > 1 or (self.opening == "(" and bare):
                return self.items[0]
        return tuple(self.items) if self.opening == "(" else self.items


def _number(token: str) -> int | float | str:
    if token.lstrip("+-").isdigit():
        return int(token) if len(token) <= MAX_DIGITS else token
    value = float(token)
    # 1e999 is not an infinity.
    return token if math.isinf(value) and token[-1].isdigit() else value


def read_output(text: str, most_tokens: int = sys.maxsize) -> list[Any]:
    """Words are strings, and brackets are lists or tuples. A bracket with no partner is a word.

    A text with more than `most_tokens` gives only UNREAD.
    """
    stack, at = [_Bracket("", 0)], 0
    while at < len(text):
        if (most_tokens := most_tokens - 1) < 0:
            return [UNREAD]
        items = stack[-1].items
        if len(stack[-1].opening) > 1 and (suffix := SUFFIX.match(text, at)):
            at = suffix.end()
            continue
        if text[at] == "'" and stack[-1].opening.endswith("longdouble("):
            # numpy puts these numbers in quotes.
            at += 1
            continue
        if len(stack) > 1 and text[at] in "'\"" and (quoted := QUOTED.match(text, at)):
            # A string in a list is one word, with whatever spaces and brackets it holds.
            items.append(f"'{quoted[2]}'")
            at = quoted.end()
            continue
        found = TOKEN.match(text, at)
        assert found
        token, at = found[0], found.end()
        match found.lastgroup:
            case "gap":
                pass
            case "complex":
                items.append(complex(token.replace(" ", "")))
            case "number":
                items.append(_number(token))
            case "boolean":
                items.append("True" in token)
            case "open" | "wrapper" if len(stack) <= MAX_DEPTH:
                stack.append(_Bracket(token, at))
            case "close" if len(stack) > 1:
                closed = stack.pop()
                stack[-1].items.append(closed.value(text, at))
            case _:
                items.append("'" if token == '"' else token)
    return stack[0].items + [item for left in stack[1:] for item in (left.opening, *left.items)]
