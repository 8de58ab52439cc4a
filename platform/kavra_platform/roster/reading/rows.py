"""Turns a table's rows into people, errors and notes."""

from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from .columns import NAME_PARTS, Columns
from .headers import BadCell, Cell, Header, known_title, text_at, width_of
from .non_learners import is_note, is_number, reason_to_skip, row_title_key
from .person import Person, address_in, as_key, error_in, first_name_first, unwrapped
from .problems import Problem, quoted
from .tables import Table

NO_NAME = gettext_lazy("There is no name. If this row is a total or a note, remove it.")
NO_KEY = gettext_lazy("There is neither a number nor an email address. One is needed.")
NOBODY = gettext_lazy("This looks like a total or a note, and not a person. Remove it.")
ABOVE = gettext_lazy("This person is above the header. Move the header to the top.")
TOO_WIDE = gettext_lazy(
    "There are more cells than the header has. Put a value with a separator in quotes."
)
NOT_A_PERSON = gettext_lazy("Left out: {text} is not a person.")


class RowReader:
    """Reads a table's rows. After `read`, `people` maps row numbers to people."""

    def __init__(self, table: Table, columns: Columns) -> None:
        self._table, self._first_columns = table, columns
        # The header and columns change when the file continues with another table.
        self._header, self._columns = table.header, columns
        self._titles = set(filter(any, (row_title_key(cells) for _row, cells in table.above)))
        self.people: dict[int, Person] = {}
        self.errors: list[Problem] = []
        self.notes: list[Problem] = []
        self._row_with: dict[str, int] = {}
        self._names: set[str] = set()
        fields = columns.fields
        numbers = table.values(fields["number"]) if "number" in fields else []
        self._numbers_have_digits = sum(map(is_number, numbers)) * 2 > len(numbers)

    def _details(self, cells: list[Cell]) -> Person:
        """Returns a row's details without validating them."""
        values = {name: text_at(cells, at) for name, at in self._columns.fields.items()}
        email = address_in(as_key(values.get("email", "")))
        if "@" not in email and self._header.kind(self._columns.fields.get("email", -1)) == "login":
            email = ""
        name = " ".join(filter(None, (unwrapped(values.get(part, "")) for part in NAME_PARTS)))
        return Person(
            as_key(values.get("number", "")), name, email, unwrapped(values.get("section", ""))
        )

    def _error(self, cells: list[Cell], person: Person) -> str | None:
        if self._table.sheet.is_text and 0 < self._header.width < width_of(cells):
            return str(TOO_WIDE)
        for column in self._columns.fields.values():
            if column < len(cells) and isinstance(cell := cells[column], BadCell):
                title = self._header.title(column)
                return f"{title}: {cell.reason}"
        fields = self._columns.fields
        parts = [("name", text_at(cells, fields[part])) for part in NAME_PARTS if part in fields]
        for key, value in (*person._asdict().items(), *parts):
            if fault := error_in(key, value):
                return fault
        if not person.name:
            return str(NO_NAME)
        if person.email:
            return None
        if not person.number:
            return str(NO_KEY)
        is_odd = self._numbers_have_digits and not is_number(person.number)
        return str(NOBODY) if is_odd or person.name.isdigit() else None

    def _starts_another_table(self, row: int, cells: list[Cell]) -> bool:
        # Only the first cells are checked, since a gradebook has hundreds.
        if not any(known_title(text_at(cells, at)) for at in range(min(len(cells), 10))):
            return False
        first, header = self._table.header, Header(row, cells)
        at = self._first_columns.fields.get("name", -1)
        if header.known < 2 and not (first.kind(at) and first.name(at) == header.name(at)):
            return False
        moved = self._first_columns.moved(first, header)
        if not moved.has_name:
            return False
        self._header, self._columns = header, moved
        return True

    def _is_skipped(self, row: int, cells: list[Cell], person: Person) -> bool:
        """Tells whether the row is a header, a title or a total."""
        # Each page of a printed list repeats the titles.
        if self._titles and row_title_key(cells) in self._titles:
            return True
        if "@" in person.email and ":" not in person.name + person.number + person.email:
            return False
        if not person.number.isdigit() and self._starts_another_table(row, cells):
            return True
        # An attendance report continues with a table of the same people's activity.
        if self._header is not self._table.header and not self._columns.has_key:
            return person.name in self._names or is_note("", person.name, cells)
        has_no_text = not (person.number or person.name)
        read = (cells[at] for at in self._columns.fields.values() if at < len(cells))
        if has_no_text and any(isinstance(cell, BadCell) for cell in read):
            return False
        if not is_note(person.number, person.name, cells):
            return False
        text = next((cell for cell in cells if cell and isinstance(cell, str)), "")
        self.notes.append(Problem(NOT_A_PERSON.format(text=quoted(text)), row))
        return True

    def _add(self, row: int, person: Person) -> None:
        keys = [key for key in (person.number, person.email) if key]
        if not (shared := next((key for key in keys if key in self._row_with), None)):
            self.people[row] = person
            self._row_with |= dict.fromkeys(keys, row)
        elif self.people[first := self._row_with[shared]] == person:
            self.notes.append(Problem(_("Left out: it repeats row {row}.").format(row=first), row))
        else:
            self.errors.append(
                Problem(
                    _("{value} is a duplicate: row {row} has it too, with other details.").format(
                        value=quoted(shared), row=first
                    ),
                    row,
                )
            )

    def _read_row(self, row: int, cells: list[Cell]) -> None:
        person = self._details(cells)
        if self._is_skipped(row, cells, person):
            return
        self._names.add(person.name)
        statuses = [text_at(cells, at) for at in self._columns.statuses]
        if why := reason_to_skip(person.number, person.name, person.email, statuses):
            self.notes.append(Problem(why, row))
        elif fault := self._error(cells, person):
            self.errors.append(Problem(fault, row))
        else:
            self._add(row, person._replace(email=person.email.lower()))

    def _put_first_names_first(self) -> None:
        """Reorders the names if most of them are written as "Surname, Name"."""
        with_comma = sum("," in person.name for person in self.people.values())
        if "name" in self._columns.fields and with_comma * 2 > len(self.people):
            for row, person in self.people.items():
                self.people[row] = person._replace(name=first_name_first(person.name))

    def _is_person_above(self, cells: list[Cell]) -> bool:
        """Tells whether a row above the header is a person.

        A title is not one, even if it has a year, a course's number or the teacher's address.
        """
        person, people = self._details(cells), list(islice(self.people.values(), 200))
        if self._error(cells, person) or ":" in person.name:
            return False
        if person.email and is_number(person.number):
            return True
        # As in "CRN, 12345".
        if len(person.name.replace(",", " ").split()) < 2 and all(" " in p.name for p in people):
            return False
        if person.email:
            return not any(each.number for each in people)
        lengths = {len(each.number) for each in people}
        is_like_theirs = len(person.number) in lengths or len(person.number) > 4
        return is_like_theirs and person.number.isalnum() and is_number(person.number)

    def read(self) -> None:
        first = self._table.header
        for row, cells in self._table.sheet.rows:
            if first.width and cells[: first.width] == first.cells[: first.width]:
                self._header, self._columns = first, self._first_columns
            elif row > first.row:
                self._read_row(row, cells)
        self._header, self._columns = first, self._first_columns
        self._put_first_names_first()
        # Sorting a sheet can move its header down among the people.
        above = [row for row, cells in self._table.above if self._is_person_above(cells)]
        self.errors[:0] = [Problem(str(ABOVE), row) for row in above]
