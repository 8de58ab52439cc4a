"""Reads CSV and other delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from .headers import MAX_COLUMNS, MAX_TITLE_ROWS, Cell, Row, find_header
from .problems import UnreadableFile, too_many_rows
from .tables import Sheet, clean_text

# Excel may save a whole sheet of empty rows, and a sheet has 2**20 rows.
MAX_LINES = 2**20 + 1
SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


def _open_quote(row: int) -> UnreadableFile:
    return UnreadableFile(
        _("A quotation mark is out of place or never closed, or a cell is far too long."),
        row=row,
    )


def _rows(text: str, delimiter: str, width: int = 0) -> Iterator[Row]:
    """Yields the non-empty rows. If the header's `width` is given, bad quoting is an error."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            # A stray quote swallows the rows after it, and their people would just be missing.
            if width and any("\n" in cell and cell.count(delimiter) >= width - 1 for cell in raw):
                raise _open_quote(line)
            cells: list[Cell] = [cell and clean_text(cell) for cell in raw[:MAX_COLUMNS]]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        if width:
            raise _open_quote(line) from None


def _widths(text: str, delimiter: str) -> list[int]:
    """Returns the number of cells in each of the first rows that the delimiter splits."""
    top = islice(_rows(text, delimiter), MAX_TITLE_ROWS)
    return [len(cells) for _row, cells in top if len(cells) > 1]


def _sheet(text: str, delimiter: str, width: int) -> Sheet:
    return replace(Sheet.of(_rows(text, delimiter, width), is_text=True), delimiter=delimiter)


def read_delimited(text: str) -> Sheet:
    """Finds the delimiter and splits the text into rows. Raises UnreadableFile."""
    # Names often contain commas, so the other delimiters win a tie.
    delimiters = "\t;,|"
    if text.count("\n") > MAX_LINES:
        raise too_many_rows()
    if named := SEP_LINE.match(text):
        text, delimiters = text[named.end() :], named[1].replace('"', "") + delimiters
    for delimiter in delimiters:
        if header := find_header(_rows(text, delimiter)):
            return _sheet(text, delimiter, header.width)
    delimiter = max(delimiters, key=lambda each: len(_widths(text, each)))
    width = max(_widths(text, delimiter), default=2)
    return _sheet(text, delimiter, width)
