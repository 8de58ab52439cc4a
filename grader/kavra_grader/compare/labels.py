"""Separates the values in a printed line from the words and numbers of its labels."""

from typing import Any

from .grid import Grid
from .reader import Ordinal
from .tolerance import Scalar

# The marks that end a label: `mean: 5`, `x = 5`, `x -> 5`, `1) 5`.
SEPARATORS = frozenset(":=>)→≈")


def is_text(item: Any) -> bool:
    """Tells whether an item is a word or a mark, or a bracket with some in it, as `(3 rows)`."""
    if isinstance(item, list | tuple):
        return any(type(inner) is str for inner in item)
    return type(item) is str


def _is_separator(item: Any) -> bool:
    return type(item) is str and item in SEPARATORS


def _may_be_in_a_label(item: Any, before: Any) -> bool:
    """A single number may, and so may the brackets of `f(2)` and `x[0, 1]`."""
    is_short = isinstance(item, Grid) and (isinstance(item.source, tuple) or item.values.size <= 2)
    return isinstance(item, Scalar | None) or (is_short and type(before) is str)


def _is_in_a_sentence(before: Any, after: list[Any]) -> bool:
    """Tells `Row 2 [1 2]` and `of 3 rows is 5` from two values, as in `1/5` and `5 or 6`."""
    if after and isinstance(after[0], Grid):
        return type(before) is str
    is_word = bool(after) and type(after[0]) is str and (after[0][0].isalpha() or after[0] == "%")
    return is_word and type(after[-1]) is not int


def without_labels(items: list[Any]) -> tuple[list[Any], list[Any], list[Any]]:
    """Returns three readings of a line's values. None of them looks at what a number is.

    The first leaves out the numbers of labels that end in a separator, as in `step 3: 0.5`. The
    second also leaves out whole numbers before a word, as in `the mean of 3 rows is 0.5`.
    The third has every number.
    """
    places = [at for at, item in enumerate(items) if not is_text(item)]
    every = [items[at] for at in places]
    if len(places) == len(items) or len(places) < 2:
        return every, every, every
    separators = [at for at, item in enumerate(items) if _is_separator(item)]
    # A separator ends a label only if a value follows it.
    label_end = max((at for at in separators if at < places[-1]), default=0)
    plain, plainest = [], []
    for at in places:
        item, before = items[at], items[at - 1] if at else None
        if not _is_separator(before):
            if isinstance(item, Ordinal) or (at < label_end and _may_be_in_a_label(item, before)):
                continue
            if type(item) is int and _is_in_a_sentence(before, items[at + 1 : at + 3]):
                plain.append(item)
                continue
        plain.append(item)
        plainest.append(item)
    return plain or every, plainest or plain or every, every
