"""Reads a roster file of any format."""

from dataclasses import dataclass, field

from .columns import Columns, Guesser, UnknownColumns, no_header
from .delimited import read_delimited
from .gaps import notes_on
from .headers import find_header, likely_header
from .person import Person, doubts
from .problems import MAX_BYTES, MAX_ROWS, Problem, Unreadable, too_many_rows
from .rows import RowReader
from .tables import Sheet, Table
from .texts import decoded
from .web_pages import WEB_PAGE, read_web_page
from .workbooks import read_workbook


@dataclass(frozen=True)
class Layout:
    """Where the header is, and which column is which."""

    table: Table
    columns: Columns


@dataclass
class Roster:
    """`people` are by row. `notes` tell of what was left out, and do not stop an import."""

    people: dict[int, Person] = field(default_factory=dict)
    errors: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    layout: Layout | None = None
    needs_columns: bool = False
    """The error is that the layout is only a guess."""


def read_sheet(data: bytes) -> Sheet:
    """Raises Unreadable."""
    if len(data) > MAX_BYTES:
        limit = f"{MAX_BYTES >> 20} MB"
        raise Unreadable(
            en=f"The file is over the limit of {limit}.", tr=f"Dosya {limit} sınırını aşıyor."
        )
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0") or b"<Workbook" in data[:2000]:
        raise Unreadable(
            en="This is an old .xls file, or a workbook with a password. Open it in a "
            "spreadsheet, and save it as xlsx or CSV.",
            tr="Bu eski bir .xls dosyası ya da parolalı bir çalışma kitabı. Bir tablo programında "
            "açıp xlsx ya da CSV olarak kaydet.",
        )
    text = decoded(data)
    return read_web_page(text) if WEB_PAGE.match(text) else read_delimited(text)


def read_as(layout: Layout) -> Roster:
    """By columns that are settled."""
    table, columns = layout.table, layout.columns
    found = RowReader(table, columns)
    found.read()
    notes = [*map(Problem, notes_on(table, columns, found.people)), *doubts(found.people)]
    roster = Roster(found.people, found.errors, notes + found.notes, layout)
    if len(found.people) + len(found.errors) > MAX_ROWS:
        return Roster(errors=[too_many_rows().problem])
    if not (found.people or found.errors):
        nobody = Unreadable(
            en="There is nobody under the header.", tr="Başlığın altında kimse yok."
        )
        roster.errors.append(nobody.problem)
    return roster


def read_roster(data: bytes) -> Roster:
    try:
        sheet = read_sheet(data)
    except Unreadable as error:
        return Roster(errors=[error.problem])
    header = find_header(sheet.rows)
    table = Table(sheet, header or likely_header(sheet.rows))
    guesser = Guesser(table)
    layout = Layout(table, guesser.columns)
    try:
        if not header:
            raise no_header()
        guesser.check()
    except UnknownColumns as error:
        return Roster(errors=[error.problem], layout=layout, needs_columns=True)
    return read_as(layout)
