"""Loads the rules. Each module in `rules/` is one, with an `ID` and a function `variants`."""

import pkgutil
from functools import cache
from importlib import import_module

from . import rules
from .rule import Rule


@cache
def all_rules() -> tuple[Rule, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(rules.__path__))
    modules = [import_module(f"{rules.__name__}.{name}") for name in names]
    return tuple(Rule(module.ID, module.variants) for module in modules)
