"""The types that a rule for a named mistake is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ....text import Text
from .edits import Edit
from .mistake import Symptom
from .solution import Solution


@dataclass(frozen=True)
class Variant:
    """One way to make a mistake.

    If several variants of a rule match, the first one's message is shown.
    """

    edit: Edit
    say: Text
    symptom: Symptom = "values"


@dataclass(frozen=True)
class Rule:
    id: str
    variants: Callable[[Solution], Iterator[Variant]]
