"""Finds every translatable text in a file, with its place."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from ..question import KeyPath
from ..text import Text

NOT_MARKDOWN = ("title", "starter")
PROSE_KEYS = ("title", "summary", "text", "prompt", "explanation", "hints")


@dataclass(frozen=True)
class Passage:
    place: KeyPath
    text: Text

    def markdown(self) -> Iterator[tuple[KeyPath, str]]:
        if self.place[-1] not in NOT_MARKDOWN:
            for language, string in self.text.root.items():
                yield (*self.place, language), string


def passages_in(value: object, place: KeyPath) -> Iterator[Passage]:
    if isinstance(value, Text):
        yield Passage(place, value)
    elif isinstance(value, BaseModel):
        for key, field in value:
            if key in value.model_fields_set:
                yield from passages_in(field, (*place, key))
    elif isinstance(value, tuple):
        for index, entry in enumerate(value):
            yield from passages_in(entry, (*place, index))


def readable_passages(data: Any, place: KeyPath, language: str) -> Iterator[Passage]:
    """Yields the texts that can still be read from a part that failed validation."""
    for key in PROSE_KEYS if isinstance(data, dict) else ():
        value = data.get(key, [])
        listed = isinstance(value, list)
        for index, entry in enumerate(value if listed else [value]):
            with suppress(ValidationError):
                text = Text.model_validate(entry, context={"language": language})
                yield Passage((*place, key, index) if listed else (*place, key), text)
