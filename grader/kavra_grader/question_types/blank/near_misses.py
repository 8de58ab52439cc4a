"""Says how a wrong entry in a blank differs from its key, without giving the key."""

import math
from difflib import SequenceMatcher

from ...cleaning import clean
from ...numbers import read_number, shape_readings
from ...question import InvalidAnswer
from ...text import Text
from ...translation import gettext
from .keys import Key

SIGN = gettext("Check its sign.")
POWER_OF_TEN = gettext("Its digits are right. Check where the decimal mark goes.")
INVERSE = gettext("Check which number you divide by which.")
MORE_DIGITS = gettext("It is close. Give more digits, or write it as a fraction.")
AXES_ORDER = gettext("These are the right sizes, but in another order.")
AXES_COUNT = gettext("Check how many axes the array has.")
ONE_AXIS = gettext("Only one of its sizes is wrong.")
CASE = gettext("In code, capital and small letters differ.")
SPELLING = gettext("It is close. Check the spelling.")
CLOSE_SHARE, CLOSE_SPELLING, MAX_SPELLED = 0.02, 0.85, 100


def _of_number(key: float, typed: float) -> Text | None:
    def is_near(number: float) -> bool:
        return math.isclose(number, key, rel_tol=1e-3)

    if not key or not typed:
        return None
    if is_near(-typed):
        return SIGN
    if any(is_near(typed * 10.0**power) for power in (-3, -2, -1, 1, 2, 3)):
        return POWER_OF_TEN
    if abs(typed) != 1 and is_near(1 / typed):
        return INVERSE
    return MORE_DIGITS if key % 1 and math.isclose(typed, key, rel_tol=CLOSE_SHARE) else None


def _of_shape(key: tuple[int, ...], typed: tuple[int, ...]) -> Text | None:
    if len(key) != len(typed):
        return AXES_COUNT
    if sorted(key) == sorted(typed):
        return AXES_ORDER
    wrong = sum(one != other for one, other in zip(key, typed, strict=True))
    return ONE_AXIS if wrong == 1 < len(key) else None


def _of_text(keys: list[str], typed: str, *, in_code: bool) -> Text | None:
    if in_code:
        return CASE if typed.lower() in map(str.lower, keys) and typed not in keys else None
    words = (key.lower() for key in keys if len(key) <= MAX_SPELLED and key[:1].isalpha())
    ratios = (SequenceMatcher(None, key, typed.lower()[:MAX_SPELLED]).ratio() for key in words)
    return SPELLING if any(ratio >= CLOSE_SPELLING for ratio in ratios) else None


def near_miss(key: Key, typed: str, language: str, *, in_code: bool) -> Text | None:
    try:
        if key.number is not None:
            return _of_number(float(key.number), float(read_number(typed, language)))
        if key.shape is not None:
            return _of_shape(key.shape, shape_readings(typed)[0])
    except (InvalidAnswer, OverflowError, IndexError):
        return None
    return _of_text(list(map(clean, key.accepted or ())), clean(typed), in_code=in_code)
