"""Renames the globals of several programs, so that they do not clash in one file."""

import builtins
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from .source import Source

# The program that owns a global, and the global's name there.
Symbol = tuple[str, str]
BUILTINS = "<builtins>"


@dataclass
class Program:
    """One program. `given` has the names that others provide to it, and `values` its data."""

    id: str
    source: Source
    given: Mapping[str, Symbol] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)

    def initial_symbol(self, name: str) -> Symbol | None:
        """Returns the symbol that a name refers to before the program assigns to it."""
        if name in self.values:
            return self.id, name
        return self.given.get(name) or ((BUILTINS, name) if name in vars(builtins) else None)

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        bindings: dict[str, set[str]] = {name: {""} for name in self.values}
        for use in self.source.uses:
            bindings.setdefault(use.name, set()).update([use.imported] * use.binds)
        return {name: self._symbol(name, ways) for name, ways in bindings.items()}

    def _symbol(self, name: str, ways: set[str]) -> Symbol:
        if not ways:
            return self.initial_symbol(name) or (self.id, name)
        # The same import may stand in every program under one name.
        if len(ways) == 1 and "" not in ways and not self.initial_symbol(name):
            return f"<import {min(ways)}>", name
        return self.id, name


class GlobalNames:
    """Chooses each symbol's name in the script. The first symbol to ask for a name keeps it."""

    def __init__(self, units: Iterable[Program]) -> None:
        texts = (text for unit in units for text in (unit.source.text, *unit.values))
        self._words = {word for text in texts for word in re.findall(r"\w+", text)}
        self._chosen: dict[Symbol, str] = {}
        self._taken: set[str] = set()

    def of(self, meaning: Symbol) -> str:
        if meaning not in self._chosen:
            owner, name = meaning
            new = self._fresh(owner, name) if name in self._taken else name
            self._chosen[meaning] = new
            self._taken.add(new)
        return self._chosen[meaning]

    def __contains__(self, meaning: Symbol) -> bool:
        return meaning in self._chosen

    def _fresh(self, owner: str, name: str) -> str:
        # Within a class, Python would mangle two leading underscores.
        stem = "_".join([name.strip("_"), *re.findall(r"[A-Za-z0-9]+", owner)])
        stem = stem if stem.isidentifier() else f"_{stem}"
        tries = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return next(new for new in tries if new not in self._words and new not in self._taken)

    def renamed_builtins(self) -> dict[str, str]:
        chosen = self._chosen.items()
        return {name: new for (owner, name), new in chosen if owner == BUILTINS and new != name}
