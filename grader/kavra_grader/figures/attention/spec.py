"""A heat map of attention weights, with one cell worked out."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ...question import AuthoringError
from ..figure import Figure, Label, Vector, plain_each, require_length
from .words import INTERFACE, NOTE, TITLE

MAX_TOKENS = 8
Labels = Annotated[tuple[Label, ...], Field(min_length=1, max_length=MAX_TOKENS)]
Matrix = Annotated[tuple[Vector, ...], Field(min_length=1, max_length=MAX_TOKENS)]


class Attention(Figure):
    title = TITLE
    note = NOTE
    interface = INTERFACE

    queries: Labels
    keys: Labels | None = None
    q: Matrix
    k: Matrix
    v: Matrix
    mask: Literal["causal", "padding", "none"] = "causal"
    padding: Annotated[int, Field(ge=0)] = 0
    masked: bool = False

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        keys = self.keys or self.queries
        require_length(self.q, len(self.queries), "a row for each query", "q")
        for name, rows in ("k", self.k), ("v", self.v):
            require_length(rows, len(keys), "a row for each key", name)
        for name, rows, like in ("q", self.q, "q"), ("k", self.k, "q"), ("v", self.v, "v"):
            width = len(getattr(self, like)[0])
            for index, row in enumerate(rows):
                require_length(row, width, f"like the first row of `{like}`", name, index)
        return self

    @model_validator(mode="after")
    def _mask_fits(self) -> Self:
        if self.mask == "causal" and len(self.q) != len(self.k):
            message = "a causal mask needs as many keys as queries; set `mask` to padding or none"
            raise AuthoringError(message, "mask")
        if self.mask == "padding" and not 0 < self.padding < len(self.k):
            raise AuthoringError(
                "`padding` must hide at least one key, and leave at least one", "padding"
            )
        if self.mask != "padding" and self.padding:
            raise AuthoringError("`padding` needs `mask: padding`", "padding")
        if self.mask == "none" and self.masked:
            raise AuthoringError("`masked` needs a `mask` of causal or padding", "masked")
        return self

    def settings(self, language: str) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"caption"}) | {
            "queries": plain_each(self.queries, language),
            "keys": plain_each(self.keys or self.queries, language),
        }
