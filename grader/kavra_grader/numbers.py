"""Numbers and shapes as people type them."""

import math
import re
from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

from .cleaning import clean
from .question import InvalidAnswer
from .result import as_code
from .translation import gettext

DECIMAL = r"[-+]? ?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
NUMBER = re.compile(rf"({DECIMAL})(?: ?[/⁄] ?({DECIMAL}))?")
INFINITY = re.compile(r"([-+]?) ?(?:(?:np\.)?inf|infinity|∞)", re.IGNORECASE)
WHOLE = re.compile(r"[-+]?[0-9]{1,300}")
SHAPE = re.compile(r"(?:[0-9]{1,12}(?: ?[,x×X] ?| |$))*+")

NO_NUMBER = gettext("{typed} is not a number. Write it like 0.25, 2.5e-1 or 1/4.")
EMPTY = gettext("nothing is written here yet.")
NO_SHAPE = gettext("{typed} is not a shape. Write it like (2, 7).")


def read_number(typed: str, language: str) -> int | float:
    """Gives an int only for a whole number written without a point. Raises InvalidAnswer."""
    text = clean(typed)
    if language.partition("-")[0] == "tr":
        text = text.replace(",", ".")
    if WHOLE.fullmatch(text):
        return int(text)
    if infinity := INFINITY.fullmatch(text):
        return float(f"{infinity[1]}inf")
    if found := NUMBER.fullmatch(text):
        above, below = (float(part.replace(" ", "")) for part in found.groups("1"))
        if below and math.isfinite(above / below):
            return above / below
    raise InvalidAnswer(NO_NUMBER.format(typed=as_code(clean(typed))) if text else EMPTY)


def read_shape(typed: str) -> tuple[int, ...]:
    text = clean(typed)
    sides = text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]") else text
    if not text or not SHAPE.fullmatch(sides):
        raise InvalidAnswer(NO_SHAPE.format(typed=as_code(text)) if text else EMPTY)
    return tuple(int(side) for side in re.findall("[0-9]+", sides))


def _authors_number(value: object) -> int | float:
    try:
        return read_number(str(value), "en")
    except InvalidAnswer:
        mend = "put commas between numbers" if " " in str(value) else "write it like 0.25 or 1/4"
        raise ValueError(f"`{str(value)[:80]}` is not a number; {mend}") from None


AS_WRITTEN = {"type": ["number", "string"], "pattern": r"\d|[iI][nN][fF]|∞"}
Number = Annotated[int | float, PlainValidator(_authors_number), WithJsonSchema(AS_WRITTEN)]
