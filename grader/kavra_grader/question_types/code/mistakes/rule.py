"""Loads the rules. Each module in `rules/` is one, with an `ID` and a function `variants`."""

import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from ....text import Text
from . import rules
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


@cache
def all_rules() -> tuple[Rule, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(rules.__path__))
    modules = [import_module(f"{rules.__name__}.{name}") for name in names]
    return tuple(Rule(module.ID, module.variants) for module in modules)
