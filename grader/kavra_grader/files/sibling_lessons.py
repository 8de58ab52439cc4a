"""Finds the functions that a lone lesson uses, parsing as few of the files beside it as it can."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from .document import parse_document, read_document, read_text
from .folder import is_outline, listed_lessons, yaml_files
from .linking import Exercise, Providers
from .problems import LessonError
from .scan import exercises_in, lesson_id
from .validation import suggestion


class SiblingProviders(Providers):
    def __init__(self, path: Path, lesson: str) -> None:
        super().__init__()
        self._path, self._lesson = path, lesson
        self._broken: list[str] = []

    @cached_property
    def _listed(self) -> list[str]:
        for path in filter(is_outline, yaml_files(self._path.parent)):
            try:
                return [name for _, name in listed_lessons(read_document(path))]
            except LessonError:
                self._broken.append(path.name)
        return []

    @cached_property
    def _unread(self) -> dict[Path, str]:
        texts = {}
        for path in yaml_files(self._path.parent) if self._listed else ():
            if path.name != self._path.name and not is_outline(path):
                try:
                    texts[path] = read_text(path)
                except LessonError:
                    self._broken.append(path.name)
        return texts

    def _rank(self, lesson: str) -> int:
        return self._listed.index(lesson) if lesson in self._listed else len(self._listed)

    def _read_matching(self, pattern: str) -> None:
        for path in [path for path, text in self._unread.items() if re.search(pattern, text)]:
            self._broken.append(path.name)
            with suppress(LessonError):
                document = parse_document(path, self._unread.pop(path))
                self._broken.pop()
                if (lesson := lesson_id(document)) in self._listed and lesson != self._lesson:
                    # Ranks are relative to the lone lesson, which has rank 0 even without a
                    # course.yaml.
                    self.add(exercises_in(document, self._rank(lesson) - self._rank(self._lesson)))

    def of(self, name: str) -> list[Exercise]:
        # The first pattern is how a provider is nearly always written.
        for pattern in (rf"provides\W+[^:]{{0,500}}\b{name}\b", rf"\b{name}\b"):
            if name not in self.known:
                self._read_matching(pattern)
        return super().of(name)

    def explain_missing(self, name: str) -> str:
        if self._broken:
            files = ", ".join(sorted(self._broken))
            return f"no exercise provides `{name}`, unless it is in what cannot be read: {files}"
        if not self._listed:
            advice = suggestion(name, self.known) or "; put the file beside its course.yaml"
            return f"no exercise of this lesson provides `{name}`{advice}"
        return super().explain_missing(name)
