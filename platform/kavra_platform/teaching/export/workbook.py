"""A table as xlsx. The rows go into a file on disk, and never gather in memory.

openpyxl makes the workbook with its header. The rows are written into that as plain XML, since
its objects for each cell make a long export six times slower.
"""

import io
import re
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import IO, Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from ...core.exceptions import Refused
from .cells import printable
from .tables import Cell, Table

MAX_ROWS = 1_048_575
DAY_ZERO, DAY = datetime(1899, 12, 30), timedelta(days=1)
SHEET = "xl/worksheets/sheet1.xml"
# Excel reads _x0041_ as "A", unless its first sign is itself written in that way.
ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def _text(text: str) -> str:
    return ESCAPE.sub("_x005F_", printable(text))


def _styled(sheet: Any, number_format: str, text: str = "") -> Any:
    cell = WriteOnlyCell(sheet, _text(text))
    cell.data_type, cell.number_format = "s", number_format
    return cell


class _Frame:
    """A workbook that has only the header, and the styles for the rows."""

    def __init__(self, header: list[str]) -> None:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet(_("Gradebook"))
        sheet.freeze_panes = "C2"
        self._letters = [get_column_letter(number) for number in range(1, len(header) + 1)]
        titles = [_styled(sheet, "@", title) for title in header]
        for letter, title in zip(self._letters, titles, strict=True):
            title.font = Font(bold=True)
            width = 28 if letter in ("B", "C") else min(max(len(title.value) + 3, 12), 40)
            sheet.column_dimensions[letter].width = width
        sheet.append(titles)
        # Without it, "=1+1" would turn into a formula as soon as its cell is edited.
        self._text_style = _styled(sheet, "@").style_id
        self._date_style = _styled(sheet, "yyyy-mm-dd hh:mm").style_id
        workbook.save(saved := io.BytesIO())
        with ZipFile(saved) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}

    def _cell(self, at: str, value: Cell) -> str:
        if value is None or value == "":
            return ""
        if isinstance(value, str):
            text = f'<t xml:space="preserve">{escape(_text(value))}</t>'
            return f'<c r="{at}" s="{self._text_style}" t="inlineStr"><is>{text}</is></c>'
        if isinstance(value, datetime):
            return f'<c r="{at}" s="{self._date_style}"><v>{(value - DAY_ZERO) / DAY}</v></c>'
        return f'<c r="{at}"><v>{value}</v></c>'

    def sheet_with(self, rows: Iterator[list[Cell]]) -> Iterator[bytes]:
        before, end, after = self.parts[SHEET].partition(b"</sheetData>")
        yield before
        for number, row in enumerate(rows, 2):
            cells = map(self._cell, (f"{letter}{number}" for letter in self._letters), row)
            yield f'<row r="{number}">{"".join(cells)}</row>'.encode()
        yield end + after


def as_xlsx(table: Table) -> IO[bytes]:
    """A temporary file, which the caller closes. Raises Refused."""
    if table.length > MAX_ROWS:
        raise Refused(_("This is more rows than a sheet can hold. Choose a section, or CSV."))
    frame = _Frame(table.header)
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name, content in frame.parts.items():
            with archive.open(name, "w") as part:
                part.writelines(frame.sheet_with(table.rows) if name == SHEET else [content])
    file.seek(0)
    return file
