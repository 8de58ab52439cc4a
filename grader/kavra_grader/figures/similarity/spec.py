"""Two words' vectors, and their cosine worked out."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ...question import AuthoringError, Spec
from ..figure import Figure, Label, Vector, plain, plain_each, require_length
from .words import INTERFACE, NOTE, TITLE

# Anything shorter would be shown as zeros.
SMALLEST = 0.001


class Word(Spec):
    word: Label
    vector: Vector

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if max(map(abs, self.vector)) < SMALLEST:
            raise AuthoringError("a vector of zeros has no direction, and so no cosine", "vector")
        return self


class Similarity(Figure):
    title = TITLE
    note = NOTE
    interface = INTERFACE

    axes: tuple[Label, ...] = ()
    words: Annotated[tuple[Word, ...], Field(min_length=2, max_length=12)]

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        width = len(self.words[0].vector)
        for index, word in enumerate(self.words):
            require_length(word.vector, width, "like the first word's", "words", index, "vector")
        if self.axes:
            require_length(self.axes, width, "one for each number of a vector", "axes")
        return self

    def settings(self, language: str) -> dict[str, Any]:
        return {
            "axes": plain_each(self.axes, language),
            "labels": [plain(word.word, language) for word in self.words],
            "vectors": [list(word.vector) for word in self.words],
        }
