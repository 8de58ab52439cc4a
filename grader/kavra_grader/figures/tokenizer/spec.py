"""A text's pieces and ids, as the merges learnt from a corpus apply one by one."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ...question import AuthoringError
from ...text import Text
from ..figure import Figure, at_most, plain
from .merges import learn
from .words import INTERFACE, NOTE, TITLE

MAX_TEXT_LENGTH = 120


class Tokenizer(Figure):
    title = TITLE
    note = NOTE
    interface = INTERFACE

    corpus: Annotated[Text, at_most(2000)]
    merges: Annotated[int, Field(ge=1, le=60)]
    text: Annotated[Text, at_most(MAX_TEXT_LENGTH)]

    @model_validator(mode="after")
    def _corpus_suffices(self) -> Self:
        for language in self.corpus.root:
            if (most := len(learn(plain(self.corpus, language), self.merges))) < self.merges:
                raise AuthoringError(
                    f"the corpus in {language} is one piece after {most} merge(s)", "merges"
                )
        return self

    def settings(self, language: str) -> dict[str, Any]:
        corpus = plain(self.corpus, language)
        return {
            "corpus": corpus,
            "characters": sorted(set(corpus)),
            "merges": [merge._asdict() for merge in learn(corpus, self.merges)],
            "text": plain(self.text, language).rstrip("\n"),
            "longest": MAX_TEXT_LENGTH,
        }
