"""Reads xlsx files, giving each cell's value as a spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice, repeat
from typing import Any

import openpyxl
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from .headers import MAX_TITLE_ROWS, BadCell, Cell, Row, find_header
from .problems import UnreadableFile, quoted
from .tables import Sheet, Table, clean_text, empty_file

MAX_UNPACKED_MB = 50
MAX_CELLS = 3_000_000
FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
UNCOMPUTED = BadCell(
    gettext_lazy(
        "this formula has no stored result. Open the file in a spreadsheet, and save it again."
    )
)
NOT_TEXT = BadCell(
    gettext_lazy(
        "the spreadsheet holds this as a date, a fraction, a rounded number or in a "
        "special format. Format the column as text, and type it again."
    )
)


def _number(value: float, number_format: str) -> Cell:
    # Excel keeps 15 digits, and turns the rest into zeros.
    if not 0 <= value < 10**15 or value != int(value):
        return NOT_TEXT if "%" in number_format else replace(NOT_TEXT, number=value)
    shown = re.sub(r"\[.*?]|[_*].", "", number_format.split(";")[0]).strip()
    if padded := re.fullmatch("#*(0+)", shown):
        return str(int(value)).zfill(len(padded[1]))
    is_plain = re.fullmatch(r"General|@|#*|(#,##)?0(\.0+)?(E\+00)?", shown, re.IGNORECASE)
    if is_plain:
        return str(int(value))
    return NOT_TEXT if "%" in number_format else replace(NOT_TEXT, number=value)


def _cell(cell: Any, source: Any) -> Cell:
    value = cell.value
    # Programs that do not compute formulas store no result, or a zero.
    if source and source.data_type == "f" and not value and cell.data_type == "n":
        return UNCOMPUTED
    if value is None or isinstance(value, str):
        return clean_text(value.replace("_x000D_", " ")) if value else ""
    return _number(value, cell.number_format) if type(value) in (int, float) else NOT_TEXT


def _too_large() -> UnreadableFile:
    return UnreadableFile(
        _(
            "Unpacked, the workbook is over the limit of {megabytes} MB or {cells} "
            "cells. Save only the roster, as CSV."
        ).format(megabytes=MAX_UNPACKED_MB, cells=number_format(MAX_CELLS, force_grouping=True)),
    )


class _Sheets:
    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # The declared sizes can be trusted, since zipfile never reads past them.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
                raise _too_large()
            has_formulas = any(FORMULA.search(archive.read(part)) for part in archive.infolist())
        self._values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        self._formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
        )
        self._cells_left = MAX_CELLS
        self.titles = self._values.sheetnames

    def close(self) -> None:
        for book in filter(None, (self._values, self._formulas)):
            book.close()

    def _rows(self, title: str) -> Iterator[Row]:
        def cells_of(book: Any) -> Any:
            # The size that a sheet declares is often wrong, and rows past it would be lost.
            book[title].reset_dimensions()
            return book[title].iter_rows()

        sources = cells_of(self._formulas) if self._formulas else repeat(())
        for number, (row, source) in enumerate(
            zip(cells_of(self._values), sources, strict=False), 1
        ):
            self._cells_left -= len(row) + 1
            if self._cells_left < 0:
                raise _too_large()
            if any(cells := list(map(_cell, row, chain(source, repeat(None))))):
                yield number, cells

    def candidates(self) -> dict[str, Sheet]:
        """Returns the visible sheets with people under a known header, or else the fullest."""
        rosters, others = {}, {}
        for sheet in self._values.worksheets:
            if sheet.sheet_state != "visible":
                continue
            top = list(islice(rows := self._rows(sheet.title), MAX_TITLE_ROWS + 1))
            if header := find_header(top):
                whole = Sheet.of(chain(top, rows), is_text=False)
                if Table(whole, header).rows:
                    rosters[sheet.title] = whole
            if top:
                others[sheet.title] = (bool(header), len(top))
        if rosters or not others:
            return rosters
        title = max(others, key=lambda each: others[each])
        return {title: Sheet.of(self._rows(title), is_text=False)}


def read_workbook(data: bytes) -> Sheet:
    """Returns the one visible sheet that is a roster. Raises UnreadableFile."""
    try:
        with warnings.catch_warnings(action="ignore"), closing(_Sheets(data)) as sheets:
            found = sheets.candidates()
    except UnreadableFile:
        raise
    # A damaged file fails in zipfile, zlib, the XML parser or openpyxl, each in its own ways.
    except Exception:
        raise UnreadableFile(
            _("The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."),
        ) from None
    if not found:
        raise empty_file()
    if len(found) > 1:
        titles = ", ".join(map(quoted, found))
        raise UnreadableFile(
            _(
                "Several sheets look like rosters: {titles}. Put everyone on one sheet, or "
                "save each sheet as a file of its own."
            ).format(titles=titles),
        )
    ((title, sheet),) = found.items()
    others = tuple(other for other in sheets.titles if other != title)
    return replace(sheet, title=title, other_sheets=others)
