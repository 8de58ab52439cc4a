"""A walk through a transformer block, with the shape at each stage."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ...question import AuthoringError
from ..figure import Figure
from .words import INTERFACE, NOTE, TITLE

Sublayer = Literal["self-attention", "masked-self-attention", "cross-attention", "feed-forward"]
Size = Annotated[int, Field(ge=1, le=100_000)]


class Block(Figure):
    title = TITLE
    note = NOTE
    interface = INTERFACE

    sublayers: Annotated[tuple[Sublayer, ...], Field(min_length=1, max_length=4)]
    norm: Literal["pre", "post"] = "pre"
    tokens: Size
    width: Size
    heads: Size
    hidden: Size
    source_tokens: Size | None = None

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        if self.width % self.heads:
            raise AuthoringError(
                f"a `width` of {self.width} does not split into {self.heads} heads", "heads"
            )
        crosses = "cross-attention" in self.sublayers
        if crosses and not self.source_tokens:
            raise AuthoringError("cross-attention needs `source_tokens`", "sublayers")
        if self.source_tokens and not crosses:
            raise AuthoringError(
                "`source_tokens` needs cross-attention in `sublayers`", "source_tokens"
            )
        return self

    def settings(self, language: str) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"caption"})
