"""Reads POST data on pages with several forms, where a button's name says what to do."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

Row = TypeVar("Row", bound=Model)


def data_if_pressed(request: HttpRequest, button: str) -> QueryDict | None:
    return request.POST if button in request.POST else None


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 19


def row_by_id(rows: QuerySet[Row], text: str) -> Row | None:
    """Returns the row whose id a form or URL gave, if it is among `rows`."""
    return rows.filter(pk=int(text)).first() if _is_number(text) else None


def selected_row(request: HttpRequest, button: str, rows: QuerySet[Row]) -> Row | None:
    """Returns the row whose id is the value of the pressed button."""
    return row_by_id(rows, request.POST.get(button, ""))


def checked_rows(request: HttpRequest, boxes: str, rows: QuerySet[Row]) -> list[Row]:
    """Returns the rows whose checkboxes are ticked."""
    return list(rows.filter(pk__in=list(filter(_is_number, request.POST.getlist(boxes)))))
