"""Writes a parameter's value into prose, maths or code, in such a way that it stays a value."""

import math
import re
import string
from collections.abc import Mapping
from typing import Any

from ..markdown_rules import SPAN
from ..translation import has_decimal_comma

PLACEHOLDER = re.compile(r"\{\{ ?(\w+) ?\}\}")
IN_CODE = re.compile(
    rf"""(?P<quote>["']?){PLACEHOLDER.pattern}(?P=quote)(?P<binds>(?=\s*\*\*|\.\w))?"""
)
IN_MATHS = re.compile(
    rf"(?P<before>(?:[-+]|\\cdot|\\times) ?)?{PLACEHOLDER.pattern}(?P<power>(?= ?\^))?"
)
REGIONS = re.compile(
    r"(?P<block>^ {0,3}(?P<mark>```+|~~~+).*?^ {0,3}(?P=mark))"
    rf"|(?P<display>\$\$.+?\$\$)|{SPAN.pattern}",
    re.DOTALL | re.MULTILINE,
)
DIGITS = 10
PUNCTUATION = {ord(sign): f"\\{sign}" for sign in string.punctuation}


def _digits(number: int | float) -> str:
    return f"{number + 0.0:.{DIGITS}g}" if isinstance(number, float) else str(number)


def as_python(value: Any) -> str:
    if isinstance(value, list | tuple):
        items = ", ".join(map(as_python, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return repr(float(_digits(value))) if math.isfinite(value) else f'float("{value}")'
    # A backtick could end the span or the block of Markdown that the code stands in.
    return repr(value).replace("`", r"\x60")


def _number(number: int | float, language: str, *, in_maths: bool) -> str:
    if not math.isfinite(number):
        text = "-" * (number < 0) + (r"\infty" if in_maths else "∞")
    else:
        text, _, power = _digits(number).partition("e")
        text = (
            text.replace(".", "{,}" if in_maths else ",") if has_decimal_comma(language) else text
        )
        if power:
            text += rf" \times 10^{{{int(power)}}}" if in_maths else f"e{int(power)}"
    return text if in_maths else text.replace("-", "−")


def _listed(items: list[str], language: str) -> str:
    # Commas cannot separate numbers that have commas in them.
    has_commas = has_decimal_comma(language) and any(re.search(r"\d\{?,\}?\d", i) for i in items)
    return f"({('; ' if has_commas else ', ').join(items)}{',' * (len(items) == 1)})"


def as_maths(value: Any, language: str) -> str:
    if isinstance(value, bool | str):
        plain = re.sub(r"[\\{}$%&#^_~`|<>\s]", " ", str(value))
        return rf"\text{{{plain}}}"
    if not isinstance(value, list | tuple):
        return _number(value, language, in_maths=True)
    if value and all(isinstance(row, list) for row in value):
        rows = (" & ".join(as_maths(cell, language) for cell in row) for row in value)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    return _listed([as_maths(item, language) for item in value], language)


def as_prose(value: Any, language: str) -> str:
    if isinstance(value, bool | str):
        return " ".join(str(value).split()).translate(PUNCTUATION)
    if not isinstance(value, list | tuple):
        return _number(value, language, in_maths=False)
    if any(isinstance(item, list | tuple) for item in value):
        return f"${as_maths(value, language)}$"
    return _listed([as_prose(item, language) for item in value], language)


def as_data(value: Any) -> Any:
    """Returns the value as a lesson file would hold it, where every scalar is text."""
    if isinstance(value, list | tuple):
        return list(map(as_data, value))
    return (
        str(value).lower()
        if isinstance(value, bool)
        else value
        if isinstance(value, str)
        else _digits(value)
    )


def fill_code(text: str, values: Mapping[str, Any]) -> str:
    """A text brings its own quotes, and a negative number brackets where `**` would split it."""

    def filled(found: re.Match[str]) -> str:
        if found[2] not in values:
            return found[0]
        value, quote = values[found[2]], found["quote"]
        code = as_python(value)
        if isinstance(value, str):
            return code
        is_split = found["binds"] is not None and not quote and code.startswith("-")
        return f"({code})" if is_split else f"{quote}{code}{quote}"

    return IN_CODE.sub(filled, text)


def fill_maths(text: str, values: Mapping[str, Any], language: str) -> str:
    """A negative number gets brackets after an operator, and under a power."""

    def filled(found: re.Match[str]) -> str:
        if found[2] not in values:
            return found[0]
        before, maths = found["before"] or "", as_maths(values[found[2]], language)
        is_bracketed = maths.startswith("-") and (before or found["power"] is not None)
        return f"{before}({maths})" if is_bracketed else f"{before}{{{maths}}}"

    return IN_MATHS.sub(filled, text)


def fill_markdown(text: str, values: Mapping[str, Any], language: str) -> str:
    def fill(part: str, write: Any) -> str:
        return PLACEHOLDER.sub(lambda m: write(values[m[1]]) if m[1] in values else m[0], part)

    pieces, at = [], 0
    for region in REGIONS.finditer(text):
        pieces.append(fill(text[at : region.start()], lambda value: as_prose(value, language)))
        if region["block"] or region["fence"]:
            pieces.append(fill_code(region[0], values))
        else:
            pieces.append(fill_maths(region[0], values, language))
        at = region.end()
    return "".join([*pieces, fill(text[at:], lambda value: as_prose(value, language))])


def fill_data(text: str, values: Mapping[str, Any]) -> Any:
    """A placeholder alone becomes the value, which may be a list."""
    if (alone := PLACEHOLDER.fullmatch(text.strip())) and alone[1] in values:
        return as_data(values[alone[1]])

    def filled(found: re.Match[str]) -> str:
        value = values.get(found[1], found[0])
        return value if isinstance(value, str) else as_python(value)

    return PLACEHOLDER.sub(filled, text)
