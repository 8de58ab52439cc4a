"""Parses a YAML file into maps, lists and untyped strings, with the position of each part."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from ..markup import Mention
from ..question import KeyPath
from .problems import LessonError, Problem
from .yaml_errors import yaml_error_problem

MAX_BYTES = 2**20
MAX_DEPTH = 50
# Parsing time grows with the number of values. A real lesson of 1 MB would have about 25,000.
MAX_VALUES = 50_000
MAX_PROBLEMS = 500


@dataclass
class Document:
    path: Path
    text: str = ""
    data: Any = None
    positions: dict[KeyPath, tuple[int, int]] = field(default_factory=dict)
    spans: dict[KeyPath, tuple[int, int, int]] = field(default_factory=dict)
    """Where each scalar starts and ends in `text`, and its first line."""
    problems: list[Problem] = field(default_factory=list)

    def _position(self, place: KeyPath, mention: Mention) -> tuple[int, int] | None:
        start, end, line = self.spans[place]
        source, words = self.text[start:end], mention.text.strip().partition("\n")[0]
        # Folding only joins lines, so the words stand no earlier in the file than in the text.
        rest = source.split("\n", mention.line + source.startswith(("|", ">")))[-1]
        found = source.find(words, len(source) - len(rest) if words in rest else 0)
        if found < 0 or not words:
            return None
        column = start + found - self.text.rfind("\n", 0, start + found)
        return line + source.count("\n", 0, found), column

    def problem(
        self,
        place: KeyPath,
        message: str,
        level: Literal["error", "warning"] = "error",
        mention: Mention | None = None,
    ) -> Problem:
        """Makes a problem at `place`, or at the nearest enclosing part that the file has."""
        nearest: KeyPath = ()
        for part in place:
            if (*nearest, part) in self.positions:
                nearest = (*nearest, part)
        exact = self._position(nearest, mention) if mention and nearest in self.spans else None
        return Problem(self.path, *(exact or self.positions.get(nearest, (1, 1))), message, level)

    @property
    def is_full(self) -> bool:
        return len(self.problems) > MAX_PROBLEMS

    def add(self, problem: Problem) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            message = f"this file is over the limit of {MAX_PROBLEMS} errors; mend those first"
            problem = replace(problem, message=message)
        if not self.is_full:
            self.problems.append(problem)

    def report(self, place: KeyPath, message: str, mention: Mention | None = None) -> None:
        if not self.is_full:
            self.add(self.problem(place, message, mention=mention))


class _Builder:
    def __init__(self, document: Document, stream: Iterator[Any]) -> None:
        self._document = document
        self._stream = stream
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}
        self._size = 0
        self._values = 0
        self._deepest = 0

    def _problem(self, event: Any, message: str) -> Problem:
        mark = event.start_mark
        return Problem(self._document.path, mark.line + 1, mark.column + 1, message)

    def _count_towards_limits(self, event: Any, size: int, values: int, depth: int) -> None:
        self._values += values
        self._size += size
        self._deepest = max(self._deepest, depth)
        if self._size > MAX_BYTES or self._values > MAX_VALUES:
            limit = f"{MAX_VALUES:,} keys and values"
            message = f"the file is over the limit of {limit}; split it"
            if isinstance(event, events.AliasEvent) or self._size > MAX_BYTES:
                message = f"aliases expand past the limit of 1 MB, or of {limit}"
            raise LessonError([self._problem(event, message)])
        if depth > MAX_DEPTH:
            message = f"nested deeper than the limit of {MAX_DEPTH} levels"
            raise LessonError([self._problem(event, message)])

    def build(self, event: Any, place: KeyPath) -> Any:
        mark = event.start_mark
        self._document.positions.setdefault(place, (mark.line + 1, mark.column + 1))
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"`*{event.anchor}` names no anchor; quote text that starts with *"
                raise LessonError([self._problem(event, message)])
            value, size, values, height = self._anchors[event.anchor]
            self._count_towards_limits(event, size, values, len(place) + height)
            return value
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            message = "lesson files use no YAML tags; quote text that starts with !"
            raise LessonError([self._problem(event, message)])
        values_before = self._values
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        self._count_towards_limits(event, 1 + len(getattr(event, "value", "")), 1, len(place))
        if isinstance(event, events.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._stream), events.SequenceEndEvent):
                value.append(self.build(item, (*place, len(value))))
        elif isinstance(event, events.MappingStartEvent):
            value = self._mapping(place)
        else:
            value = self._text(event)
            self._document.spans[place] = (mark.index, event.end_mark.index, mark.line + 1)
        if event.anchor:
            height = self._deepest - len(place)
            size, values = self._size - size_before, self._values - values_before
            self._anchors[event.anchor] = (value, size, values, height)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _text(self, event: Any) -> str:
        # A folded scalar comes with a bell character at each fold.
        text: str = event.value.replace("\a", "") if event.style == ">" else event.value
        if "\0" in text or text.encode(errors="replace").decode() != text:
            raise LessonError([self._problem(event, "an escape here gives no usable character")])
        return text

    def _mapping(self, place: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self._stream), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                message = "a key must be plain text; quote text that starts with [ or {"
                raise LessonError([self._problem(event, message)])
            key = self.build(event, (*place, event.value))
            if key in mapping:
                self._document.add(self._problem(event, f"`{key}` stands twice; remove one"))
            mapping[key] = self.build(next(self._stream), (*place, key))
        return mapping


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LessonError([Problem(path, 1, 1, f"cannot be read: {error.strerror}")]) from None
    if len(data) > MAX_BYTES:
        raise LessonError([Problem(path, 1, 1, "the file is over the limit of 1 MB")])
    try:
        # YAML tells UTF-8 from UTF-16 as JSON does. A guess at a code page could change a key.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        message = "this is not UTF-8, but perhaps Windows-1254 or the like; save it as UTF-8"
        raise LessonError([Problem(path, line, column, message)]) from None


def read_document(path: Path) -> Document:
    """Raises LessonError if the file cannot be read or is not valid YAML."""
    return parse_document(path, read_text(path))


def parse_document(path: Path, text: str) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    document = Document(path, text)
    try:
        stream = iter(YAML(typ="safe", pure=True).parse(text))
        for event in stream:
            if isinstance(event, events.NodeEvent):
                if document.positions:
                    line = event.start_mark.line + 1
                    raise LessonError([Problem(path, line, 1, "a file holds one document")])
                document.data = _Builder(document, stream).build(event, ())
    except YAMLError as error:
        raise LessonError([yaml_error_problem(path, text, error)]) from None
    except (ValueError, OverflowError, AssertionError) as error:
        raise LessonError([Problem(path, 1, 1, f"this is not valid YAML: {error}")]) from None
    if not document.positions:
        raise LessonError([Problem(path, 1, 1, "the file is empty")])
    return document
