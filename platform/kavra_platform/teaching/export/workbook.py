"""Writes a table as xlsx. XlsxWriter's constant-memory mode streams the rows to disk."""

import re
import tempfile
from datetime import datetime
from typing import IO

from django.utils.translation import gettext as _
from xlsxwriter import Workbook

from ...core.exceptions import Refused
from .cells import printable
from .tables import Table

MAX_ROWS = 1_048_575
NAME_AND_EMAIL_COLUMNS = (1, 2)
# With any other format, "=1+1" would become a formula as soon as its cell is edited.
TEXT_FORMAT = "@"


def _cell_text(text: str) -> str:
    # A carriage return would be stored as _x000D_, which openpyxl reads literally.
    return re.sub("\r\n?", "\n", printable(text))


def _write_sheet(workbook: Workbook, table: Table) -> None:
    sheet = workbook.add_worksheet(_("Gradebook"))
    heading = workbook.add_format({"num_format": TEXT_FORMAT, "bold": True})
    text = workbook.add_format({"num_format": TEXT_FORMAT})
    date = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm"})
    sheet.freeze_panes("C2")
    for column, title in enumerate(table.header):
        width = 28 if column in NAME_AND_EMAIL_COLUMNS else min(max(len(title) + 3, 12), 40)
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, _cell_text(title), heading)
    # `sheet.write` is avoided, because it turns some text into formulas and links.
    for row, values in enumerate(table.rows, 1):
        for column, value in enumerate(values):
            if value is None or value == "":
                continue
            if isinstance(value, str):
                sheet.write_string(row, column, _cell_text(value), text)
            elif isinstance(value, datetime):
                sheet.write_datetime(row, column, value, date)
            else:
                sheet.write_number(row, column, value)


def as_xlsx(table: Table) -> IO[bytes]:
    """Returns a temporary file, which the caller closes. Raises Refused for too many rows."""
    if table.length > MAX_ROWS:
        raise Refused(_("This is more rows than a sheet can hold. Choose a section, or CSV."))
    file = tempfile.TemporaryFile()  # noqa: SIM115
    # The folder takes the writer's working files with it, even if the export fails halfway.
    with (
        tempfile.TemporaryDirectory() as folder,
        Workbook(file, {"constant_memory": True, "tmpdir": folder}) as workbook,
    ):
        _write_sheet(workbook, table)
    file.seek(0)
    return file
