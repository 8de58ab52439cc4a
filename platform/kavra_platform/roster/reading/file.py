"""Reads a roster file of any format."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .columns import ColumnGuesser, Columns, UnknownColumns, no_header
from .decoding import decode_text
from .delimited import read_delimited
from .headers import find_header, likely_header
from .html_tables import HTML_START, read_html_tables
from .omissions import omission_notes
from .person import Person, value_warnings
from .problems import MAX_BYTES, MAX_ROWS, Problem, UnreadableFile, too_many_rows
from .rows import RowReader
from .tables import Sheet, Table
from .workbooks import read_workbook


@dataclass(frozen=True)
class Layout:
    """Where the header is, and which column is which."""

    table: Table
    columns: Columns


@dataclass
class Roster:
    """A parsed file.

    `people` maps row numbers to people. `notes` are warnings that allow an import.
    """

    people: dict[int, Person] = field(default_factory=dict)
    errors: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    layout: Layout | None = None
    needs_columns: bool = False
    """True if the teacher has to say which column is which."""
    lms_user_ids: dict[int, str] = field(default_factory=dict)
    """By row, if the roster is from an LMS."""


def read_sheet(data: bytes) -> Sheet:
    """Reads a file's rows, whatever its format. Raises UnreadableFile."""
    if len(data) > MAX_BYTES:
        limit = f"{MAX_BYTES >> 20} MB"
        raise UnreadableFile(_("The file is over the limit of {limit}.").format(limit=limit))
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0") or b"<Workbook" in data[:2000]:
        raise UnreadableFile(
            _(
                "This is an old .xls file, or a workbook with a password. Open it in a "
                "spreadsheet, and save it as xlsx or CSV."
            ),
        )
    text = decode_text(data)
    return read_html_tables(text) if HTML_START.match(text) else read_delimited(text)


def read_with_layout(layout: Layout) -> Roster:
    """Reads the people with a known header row and columns."""
    table, columns = layout.table, layout.columns
    found = RowReader(table, columns)
    found.read()
    notes = [
        *map(Problem, omission_notes(table, columns, found.people)),
        *value_warnings(found.people),
    ]
    roster = Roster(found.people, found.errors, notes + found.notes, layout)
    if len(found.people) + len(found.errors) > MAX_ROWS:
        return Roster(errors=[too_many_rows().problem])
    if not (found.people or found.errors):
        nobody = UnreadableFile(_("There is nobody under the header."))
        roster.errors.append(nobody.problem)
    return roster


def read_roster(data: bytes) -> Roster:
    """Reads the people from a file, guessing its header row and columns."""
    try:
        sheet = read_sheet(data)
    except UnreadableFile as error:
        return Roster(errors=[error.problem])
    header = find_header(sheet.rows)
    table = Table(sheet, header or likely_header(sheet.rows))
    guesser = ColumnGuesser(table)
    layout = Layout(table, guesser.columns)
    try:
        if not header:
            raise no_header()
        guesser.check()
    except UnknownColumns as error:
        return Roster(errors=[error.problem], layout=layout, needs_columns=True)
    return read_with_layout(layout)
