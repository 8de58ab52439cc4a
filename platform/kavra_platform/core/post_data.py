"""For pages with several forms, each of whose buttons is named for what it does."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

Row = TypeVar("Row", bound=Model)


def data_if_pressed(request: HttpRequest, button: str) -> QueryDict | None:
    return request.POST if button in request.POST else None


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 19


def row_by_id(rows: QuerySet[Row], text: str) -> Row | None:
    """The row whose number a form or an address gave, if it is one of these."""
    return rows.filter(pk=int(text)).first() if _is_number(text) else None


def selected_row(request: HttpRequest, button: str, rows: QuerySet[Row]) -> Row | None:
    return row_by_id(rows, request.POST.get(button, ""))


def checked_rows(request: HttpRequest, boxes: str, rows: QuerySet[Row]) -> list[Row]:
    return list(rows.filter(pk__in=list(filter(_is_number, request.POST.getlist(boxes)))))
