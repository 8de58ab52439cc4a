"""Limit and offset pagination for every list in the API."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from pydantic import Field

from .common import Schema

Item = TypeVar("Item")


# The class's name is published in the schema.
class Window(Schema):
    limit: int = Field(100, ge=1, le=500)
    """The most items to give."""
    offset: int = Field(0, ge=0, le=10**9)
    """How many items to skip."""


class Page(Schema, Generic[Item]):
    items: list[Item]
    total: int
    """The number of items on all pages together."""
    next_offset: int | None
    """The `offset` of the next page. Null on the last."""

    @classmethod
    def of(
        cls,
        rows: QuerySet[Any] | Sequence[Any],
        window: Window,
        serialize: Callable[[list[Any]], Iterable[Item]],
    ) -> Self:
        total = rows.count() if isinstance(rows, QuerySet) else len(rows)
        end = window.offset + window.limit
        items = list(serialize(list(rows[window.offset : end])))
        return cls(items=items, total=total, next_offset=end if end < total else None)
