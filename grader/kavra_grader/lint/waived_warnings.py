"""Hides the warnings that an author has waived, and reports waivers that hide nothing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..files.document import Document
from ..files.folder import entries
from ..files.problems import Problem
from ..files.validation import suggestion
from ..question import Finding, KeyPath


def _names(data: Any) -> list[str]:
    waivers = data.get("waive") if isinstance(data, dict) else None
    return list(waivers) if isinstance(waivers, dict) else []


class Waivers:
    """A file's waivers. One applies to its step, or at the top level to the whole file."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._written: dict[KeyPath, set[str]] = {(): set(_names(document.data))}
        for index, step in entries(document.data, "steps"):
            self._written["steps", index] = set(_names(step))
        self._used: set[tuple[KeyPath, str]] = set()
        self._raised: dict[KeyPath, set[str]] = defaultdict(set)

    def problem(self, found: Finding) -> Problem | None:
        """Turns a finding into a problem at its line, or gives None if it is waived."""
        message = found.message
        if found.level == "warning" and found.name:
            for scope in (found.place[:2], ()):
                if found.name in self._written.get(scope, ()):
                    self._used.add((scope, found.name))
                    return None
                self._raised[scope].add(found.name)
            message += f". If it is meant, add `waive: {{{found.name}: your reason}}`"
        return self._document.problem(found.place, message, found.level, found.mention)

    def unused(self, failed_scopes: set[KeyPath]) -> Iterator[Problem]:
        """Reports unused waivers.

        In `failed_scopes` an error may have hidden the warning, so those are skipped.
        """
        for scope, names in self._written.items():
            for name in sorted(names) if scope not in failed_scopes else ():
                if (scope, name) not in self._used:
                    advice = suggestion(name, self._raised[scope]) or "; remove it"
                    message = f"the waiver `{name}` waives nothing{advice}"
                    yield self._document.problem((*scope, "waive", name), message, "warning")
