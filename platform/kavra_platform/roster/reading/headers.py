"""Finds the header row and recognises its column titles."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from openpyxl.utils import get_column_letter

from ...core.text import normalized
from .column_titles import TITLES
from .problems import quoted

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class BadCell:
    """A workbook's cell that cannot be read as text."""

    reason: "StrOrPromise"
    number: float | None = None
    """Set for a plain number, which will do as a score."""


Cell = str | BadCell
Row = tuple[int, list[Cell]]

MAX_TITLE_ROWS = 50
MAX_COLUMNS = 500
ADDRESS_OR_NUMBER = re.compile(r"\S+@\S+|\D{0,3}\d{3,}\W?")
# Some student information systems end every title with the code of the list.
LIST_CODE = re.compile(r"_(?=[a-f]+$|[a-z]*\d)[a-z\d]{4,}$", re.IGNORECASE)


class Title(NamedTuple):
    kind: str
    rank: int


KNOWN = {
    normalized(name): Title(kind, rank)
    for kind, groups in TITLES.items()
    for rank, group in enumerate(groups)
    for name in group.split(",")
}


def known_title(text: str) -> Title | None:
    if not 0 < len(text) < 100:
        return None
    text = LIST_CODE.sub("", text)
    if found := KNOWN.get(normalized(text)):
        return found
    # A title may be bilingual, as in "Soyad (Surname)". Both parts must mean the same, since "Email
    # (parent)" is not the learner's email.
    parts = [KNOWN.get(normalized(part)) for part in re.split(r"[/(|]| - ", text)]
    kinds = {part and part.kind for part in parts}
    return parts[0] if len(kinds) == 1 else None


def text_at(cells: list[Cell], column: int) -> str:
    cell = cells[column] if column < len(cells) else ""
    return cell if isinstance(cell, str) else ""


def width_of(cells: list[Cell]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell), default=0)


@dataclass(frozen=True)
class Header:
    """A header row. Row 0 with no cells means that the file has no header."""

    row: int
    cells: list[Cell]

    @cached_property
    def width(self) -> int:
        return width_of(self.cells)

    @cached_property
    def titles(self) -> dict[int, Title]:
        """The recognised titles, by column."""
        columns = range(min(len(self.cells), MAX_COLUMNS))
        return {at: title for at in columns if (title := known_title(self.name(at)))}

    @property
    def known(self) -> int:
        """The number of a person's details that the header has a column for."""
        return len({title.kind for title in self.titles.values()} - {"status", "other"})

    def kind(self, column: int) -> str:
        return self.titles[column].kind if column in self.titles else ""

    def name(self, column: int) -> str:
        return text_at(self.cells, column)

    def title(self, column: int) -> str:
        """Returns a column's quoted title for messages, or its letter if it has none."""
        name = self.name(column)
        return quoted(name) if name else get_column_letter(column + 1)


def find_header(rows: Iterable[Row]) -> Header | None:
    """Returns the first row with the most known titles. A heading above it may have a few too."""
    top = (Header(*row) for row in islice(rows, MAX_TITLE_ROWS + 1))
    best = max(top, key=lambda header: header.known, default=None)
    return best if best and best.known > 1 else None


def likely_header(rows: list[Row]) -> Header:
    """For a file with no known titles: returns the first full row, unless that is a person."""
    top = rows[: MAX_TITLE_ROWS + 1]
    ((usual, _count),) = Counter(width_of(cells) for _row, cells in top).most_common(1)
    header = Header(*next(row for row in top if width_of(row[1]) >= usual))
    is_person = any(ADDRESS_OR_NUMBER.fullmatch(header.name(at)[:300]) for at in range(usual))
    return Header(0, []) if is_person else header
