"""Matches the rows of a sheet with a class's learners, by student number or address."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from ...classes.models import Enrolment
from ...roster.matching import without_leading_zeros
from ...roster.reading.file import read_sheet
from ...roster.reading.headers import (
    MAX_COLUMNS,
    MAX_TITLE_ROWS,
    Cell,
    Header,
    find_header,
    text_at,
    width_of,
)
from ...roster.reading.person import as_key
from ...roster.reading.problems import Problem, UnreadableFile, quoted

# Otherwise a column that counts the rows could pass for the numbers 00001, 00002 and so on.
TITLE_RANKS = {"number": 3, "email": 2, "login": 1, "other": -1}


@dataclass
class Matches:
    rows: list[tuple[int, Enrolment, list[Cell]]] = field(default_factory=list)
    strangers: list[Problem] = field(default_factory=list)
    missing: list[Enrolment] = field(default_factory=list)
    """The learners who are not in the sheet."""


class ClassSheet:
    """A file with a row for each learner. Raises UnreadableFile."""

    def __init__(self, data: bytes, learners: Iterable[Enrolment]) -> None:
        self.data, self.sheet, self.learners = data, read_sheet(data), list(learners)
        self.width = min(max(width_of(cells) for _row, cells in self.sheet.rows), MAX_COLUMNS)
        numbered = [each for each in self.learners if each.number]
        # A spreadsheet drops leading zeros, so a number may do without them if it stays unique.
        uses = Counter(without_leading_zeros(each.number).casefold() for each in numbered)
        short = {without_leading_zeros(each.number).casefold(): each for each in numbered}
        self._short = {key: each for key, each in short.items() if uses[key] == 1}
        # The roster's own entry wins over someone who joined by the code with that address.
        by_trust = sorted(self.learners, key=lambda each: each.listed)
        self._exact = {key.casefold(): e for e in by_trust for key in (e.email, e.number) if key}

    def _learner(self, cells: list[Cell], column: int) -> Enrolment | None:
        key = as_key(text_at(cells, column)).casefold()
        return self._exact.get(key) or self._short.get(without_leading_zeros(key))

    @cached_property
    def _hits(self) -> Counter[int]:
        """The number of different learners in each column."""
        found = {
            (column, learner)
            for _row, cells in self.sheet.rows
            for column, cell in enumerate(cells[: self.width])
            if cell and (learner := self._learner(cells, column))
        }
        return Counter(column for column, _who in found)

    @cached_property
    def header(self) -> Header:
        """The row with known titles, or else the one above the first learner."""
        top = [Header(*row) for row in self.sheet.rows[: MAX_TITLE_ROWS + 1]]
        if known := find_header(self.sheet.rows) or next(
            (h for h in top if h.known and h.width > 1), None
        ):
            return known
        column, above = max(self._hits, key=self._hits.__getitem__, default=0), Header(0, [])
        for row in top:
            if self._learner(row.cells, column):
                break
            above = row
        return above

    def likeliest_key(self) -> int:
        if not self._hits:
            raise UnreadableFile(
                _("No cell of this file holds a student number or an address of this class.")
            )
        return max(
            sorted(self._hits),
            key=lambda at: (TITLE_RANKS.get(self.header.kind(at), 0), self._hits[at]),
        )

    def column_choices(self) -> list[tuple[int, str]]:
        names = (
            f"{get_column_letter(at + 1)}: {self.header.name(at)[:60]}" for at in range(self.width)
        )
        return [(at, name.removesuffix(": ")) for at, name in enumerate(names)]

    def match(self, key: int) -> Matches:
        found = Matches()
        for number, cells in (row for row in self.sheet.rows if row[0] > self.header.row):
            text = text_at(cells, key)
            if learner := self._learner(cells, key):
                found.rows.append((number, learner, cells))
            elif cells[key : key + 1] and not isinstance(cells[key], str):
                found.strangers.append(
                    Problem(_("This cell cannot be read as a student number."), number)
                )
            elif any(sign.isdigit() or sign == "@" for sign in text):
                found.strangers.append(
                    Problem(_("%(value)s is not in this class.") % {"value": quoted(text)}, number)
                )
        seen = {learner for _number, learner, _cells in found.rows}
        found.missing = [each for each in self.learners if each not in seen]
        return found
