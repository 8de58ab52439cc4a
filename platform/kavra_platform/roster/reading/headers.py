"""Finds the header row, and knows its titles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from kavra_grader.text import Text

from .problems import quoted
from .titles import TITLES

# A cell is its text, or the reason why it has none that can be trusted.
Cell = str | Text
Row = tuple[int, list[Cell]]

MAX_TITLE_ROWS = 50
MAX_COLUMNS = 500
ADDRESS_OR_NUMBER = re.compile(r"\S+@\S+|\D{0,3}\d{3,}\W?")
# Some student information systems end every title with the code of the list.
LIST_CODE = re.compile(r"_(?=[a-f]+$|[a-z]*\d)[a-z\d]{4,}$", re.IGNORECASE)


class Title(NamedTuple):
    kind: str
    rank: int


def folded(text: str) -> str:
    """Without case, accents or punctuation, so that İ, I, ı and i are one letter."""
    parts = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, parts))


KNOWN = {
    folded(name): Title(kind, rank)
    for kind, groups in TITLES.items()
    for rank, group in enumerate(groups)
    for name in group.split(",")
}


def known_title(text: str) -> Title | None:
    if not 0 < len(text) < 100:
        return None
    text = LIST_CODE.sub("", text)
    if found := KNOWN.get(folded(text)):
        return found
    # In two languages, as "Soyad (Surname)". Both must agree: "Email (parent)" is something else.
    parts = [KNOWN.get(folded(part)) for part in re.split(r"[/(|]| - ", text)]
    kinds = {part and part.kind for part in parts}
    return parts[0] if len(kinds) == 1 else None


def text_at(cells: list[Cell], column: int) -> str:
    cell = cells[column] if column < len(cells) else ""
    return cell if isinstance(cell, str) else ""


def width_of(cells: list[Cell]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell), default=0)


@dataclass(frozen=True)
class Header:
    """Row 0, with no cells, stands for a file that has none."""

    row: int
    cells: list[Cell]

    @cached_property
    def width(self) -> int:
        return width_of(self.cells)

    @cached_property
    def titles(self) -> dict[int, Title]:
        """Those that are known, by column."""
        columns = range(min(len(self.cells), MAX_COLUMNS))
        return {at: title for at in columns if (title := known_title(self.name(at)))}

    @property
    def known(self) -> int:
        """How many of a person's details it names."""
        return len({title.kind for title in self.titles.values()} - {"status", "other"})

    def kind(self, column: int) -> str:
        return self.titles[column].kind if column in self.titles else ""

    def name(self, column: int) -> str:
        return text_at(self.cells, column)

    def title(self, column: int) -> str:
        """Its letter, where it has no header."""
        name = self.name(column)
        return quoted(name) if name else get_column_letter(column + 1)


def find_header(rows: Iterable[Row]) -> Header | None:
    """The first row that names the most columns: a title may well say "Section" and "Name" too."""
    top = (Header(*row) for row in islice(rows, MAX_TITLE_ROWS + 1))
    best = max(top, key=lambda header: header.known, default=None)
    return best if best and best.known > 1 else None


def likely_header(rows: list[Row]) -> Header:
    """Where no title is known: the first full row, unless it holds somebody's details."""
    top = rows[: MAX_TITLE_ROWS + 1]
    ((usual, _count),) = Counter(width_of(cells) for _row, cells in top).most_common(1)
    header = Header(*next(row for row in top if width_of(row[1]) >= usual))
    is_person = any(ADDRESS_OR_NUMBER.fullmatch(header.name(at)[:300]) for at in range(usual))
    return Header(0, []) if is_person else header
