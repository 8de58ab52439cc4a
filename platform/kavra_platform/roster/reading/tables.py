"""The rows and cells of a roster file, independent of its format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.utils.translation import gettext as _

from .headers import MAX_COLUMNS, Header, Row, text_at
from .problems import MAX_ROWS, UnreadableFile, too_many_rows

INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def clean_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def empty_file() -> UnreadableFile:
    return UnreadableFile(_("The file is empty."))


@dataclass(frozen=True)
class Sheet:
    """A file's non-empty rows.

    `is_text` means that a stray separator may have shifted their cells.
    """

    rows: list[Row]
    is_text: bool
    other_sheets: tuple[str, ...] = ()
    title: str = ""
    """Set for a workbook's sheet."""
    delimiter: str = ""
    """Set for delimited text."""

    @classmethod
    def of(cls, rows: Iterable[Row], *, is_text: bool) -> "Sheet":
        """Collects the rows. Raises UnreadableFile if there are none or too many."""
        # Twice the limit leaves room for titles and a header on each page.
        if len(kept := list(islice(rows, 2 * MAX_ROWS))) == 2 * MAX_ROWS:
            raise too_many_rows()
        if not kept:
            raise empty_file()
        return cls(kept, is_text)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: Header

    @cached_property
    def above(self) -> list[Row]:
        return [row for row in self.sheet.rows if row[0] < self.header.row]

    @cached_property
    def rows(self) -> list[Row]:
        """The rows below the header, without its repeats."""
        width, titles = self.header.width, self.header.cells[: self.header.width]
        below = (row for row in self.sheet.rows if row[0] > self.header.row)
        return [row for row in below if not width or row[1][:width] != titles]

    @cached_property
    def filled_columns(self) -> list[int]:
        rows = [self.header.cells, *(cells for _row, cells in self.rows)]
        return sorted({at for row in rows for at, cell in enumerate(row[:MAX_COLUMNS]) if cell})

    def values(self, column: int) -> list[str]:
        """Returns a column's first values, which are enough to tell what it holds."""
        texts = (text_at(cells, column) for _row, cells in self.rows)
        return list(islice((text for text in texts if text.strip("-–—#")), 200))

    def is_filled(self, column: int) -> bool:
        cells = (cell for _row, cells in self.rows for cell in cells[column : column + 1])
        return any(not isinstance(cell, str) or cell.strip("-–—#") for cell in cells)
