"""Writes a table as CSV."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from kavra_grader.translation import has_decimal_comma

from ...core.languages import languages
from .cells import excel_text, printable, safe_text
from .tables import Cell, Table

# Excel misreads Turkish letters without a byte order mark, and ignores it after a `sep=` line.
BOM = "\ufeff"
CHUNK_CHARACTERS = 32 * 1024


@dataclass(frozen=True)
class Dialect:
    separator: str
    decimal_mark: str
    escape_text: Callable[[str], str]

    def format_cell(self, cell: Cell) -> str:
        if cell is None:
            return ""
        if isinstance(cell, str):
            return self.escape_text(printable(cell))
        if isinstance(cell, datetime):
            return f"{cell:%Y-%m-%d %H:%M}"
        return f"{cell:.6f}".rstrip("0").rstrip(".").replace(".", self.decimal_mark)


def _excel(language: str) -> Dialect:
    """Where the comma is the decimal mark, Excel splits cells at semicolons."""
    if has_decimal_comma(language):
        return Dialect(";", ",", excel_text)
    return Dialect(",", ".", excel_text)


DIALECTS = {code: _excel(code) for code in languages()} | {"plain": Dialect(",", ".", safe_text)}


def as_csv(table: Table, dialect: Dialect) -> Iterator[bytes]:
    chunk = io.StringIO()
    chunk.write(BOM)
    writer = csv.writer(chunk, delimiter=dialect.separator)
    writer.writerow(map(dialect.format_cell, table.header))
    for row in table.rows:
        writer.writerow(map(dialect.format_cell, row))
        if chunk.tell() > CHUNK_CHARACTERS:
            yield chunk.getvalue().encode()
            chunk.seek(0)
            chunk.truncate()
    yield chunk.getvalue().encode()
