"""Reads numbers and shapes as people type them."""

import math
import re
from itertools import product
from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

from .cleaning import clean
from .question import InvalidAnswer
from .result import as_code
from .translation import gettext, has_decimal_comma

DECIMAL = r"[-+]? ?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
NUMBER = re.compile(rf"({DECIMAL})(?: ?[/⁄] ?({DECIMAL}))?")
INFINITY = re.compile(r"([-+]?) ?(?:(?:np\.)?inf|infinity|∞)", re.IGNORECASE)
WHOLE = re.compile(r"[-+]?[0-9]{1,300}")
SHAPE = re.compile(r"(?:[0-9]{1,12}(?: ?[,x×X] ?| |$))*+")
# With thousands separators: 1,234,567.5 or 1.234.567,5 or 1 234 567.
GROUPED = re.compile(
    r"[-+]? ?[1-9][0-9]{0,2}(?P<separator>[., ])[0-9]{3}(?:(?P=separator)[0-9]{3})*+"
    r"(?:(?!(?P=separator))[.,][0-9]++)?"
)
AMBIGUOUS = re.compile(r"[-+]? ?[0-9]++[.,][0-9]{3}")
THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3}){0,2}(?![0-9])")
DECIMAL_KEY = re.compile(r"-?(?:0|[1-9][0-9]*+)(?:[.,][0-9]++)?")

NO_NUMBER = gettext("{typed} is not a number. Write it like 0.25, 2.5e-1 or 1/4.")
EMPTY = gettext("nothing is written here yet.")
NO_SHAPE = gettext("{typed} is not a shape. Write it like (2, 7).")


def _plain_number(text: str) -> int | float | None:
    """Reads a number with a decimal point and no thousands separator."""
    if WHOLE.fullmatch(text):
        return int(text)
    if infinity := INFINITY.fullmatch(text):
        return float(f"{infinity[1]}inf")
    if found := NUMBER.fullmatch(text):
        above, below = (float(part.replace(" ", "")) for part in found.groups("1"))
        if below and math.isfinite(above / below):
            return above / below
    return None


def _spellings(text: str, language: str) -> list[str]:
    """Rewrites one number with a point and no separators, in each way that it can be meant."""
    uses_comma = has_decimal_comma(language)
    if grouped := GROUPED.fullmatch(text):
        separator = grouped["separator"]
        spellings = [text.replace(separator, "").replace(",", ".")]
        if AMBIGUOUS.fullmatch(text):
            is_decimal_mark = (separator == ",") == uses_comma
            spellings.insert(0 if is_decimal_mark else 1, text.replace(",", "."))
        return spellings
    return [text.replace(",", ".") if uses_comma else text]


def number_readings(typed: str, language: str) -> list[int | float]:
    """Returns what a typed number can mean, the likeliest first. Raises InvalidAnswer.

    `5.120` and `5,120` can each mean 5120 or 5.12, and either counts. To ask which was meant
    only where one of them is the key would tell the key, without using an attempt.
    """
    text = clean(typed)
    sides = [_spellings(side.strip(), language) for side in re.split("[/⁄]", text, maxsplit=1)]
    numbers = [_plain_number("/".join(spelling)) for spelling in product(*sides)]
    if readings := [number for number in numbers if number is not None]:
        return readings
    raise InvalidAnswer(NO_NUMBER.format(typed=as_code(text)) if text else EMPTY)


def read_number(typed: str, language: str) -> int | float:
    """Returns the likeliest meaning of a typed number. Raises InvalidAnswer."""
    return number_readings(typed, language)[0]


def is_same_decimal(key: str, typed: str, language: str) -> bool:
    """Tells whether a key that is a string, such as `0.5`, was typed as `.5` or `0,5`.

    A zero at the start or the end of the key counts, as in the bits `010` or the version `3.10`.
    """
    if not DECIMAL_KEY.fullmatch(key):
        return False
    wanted = key.replace(",", ".")
    for spelling in _spellings(typed, language):
        given = re.sub(r"^([-+]?)\.", r"\g<1>0.", spelling).removeprefix("+")
        if re.fullmatch(re.escape(wanted) + ("0*" if "." in wanted else r"(\.0+)?"), given):
            return True
    return False


def shape_readings(typed: str) -> list[tuple[int, ...]]:
    """Returns what a typed shape can mean: `(5,120, 64)` has three sides or two.

    Raises InvalidAnswer.
    """
    text = clean(typed)
    sides = text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]") else text
    joined = THOUSANDS.sub(lambda found: re.sub("[.,]", "", found[0]), sides)
    spellings = [spelling for spelling in (sides, joined) if SHAPE.fullmatch(spelling)]
    if not text or not spellings:
        raise InvalidAnswer(NO_SHAPE.format(typed=as_code(text)) if text else EMPTY)
    return [tuple(map(int, re.findall("[0-9]+", spelling))) for spelling in spellings]


def _authors_number(value: object) -> int | float:
    number = _plain_number(clean(str(value)))
    if number is None:
        mend = "put commas between numbers" if " " in str(value) else "write it like 0.25 or 1/4"
        raise ValueError(f"`{str(value)[:80]}` is not a number; {mend}")
    return number


AS_WRITTEN = {"type": ["number", "string"], "pattern": r"\d|[iI][nN][fF]|∞"}
Number = Annotated[int | float, PlainValidator(_authors_number), WithJsonSchema(AS_WRITTEN)]
