import re
from dataclasses import dataclass, field

from kavra_grader.text import Text

from .delimited import read_delimited
from .gaps import check_unread, notes_on
from .headers import Cell
from .person import Person, address_in, doubts, fault_in, unwrapped
from .problems import MOST_BYTES, Problem, Unreadable, quoted
from .tables import Table
from .workbooks import read_workbook

# As in the footer of a printed list.
DATE = re.compile(r"[0-3]?\d[./][0-3]?\d[./]20\d\d( [\d:]+)?|20\d\d-[01]\d-[0-3]\d( [\d:]+)?")
NO_NAME = Text.of(
    en="There is no name. If this row is a total or a note, remove it.",
    tr="Ad yok. Bu satır bir toplam ya da not ise satırı sil.",
)
NO_KEY = Text.of(
    en="There is neither a number nor an email address. One is needed.",
    tr="Ne numara ne de e-posta adresi var. Biri gerekli.",
)
NOBODY = Text.of(
    en="This looks like a total, a note or a second header, and not a person. Remove it.",
    tr="Bu bir kişiye değil; bir toplama, nota ya da ikinci bir başlığa benziyor. Satırı sil.",
)
ABOVE = Text.of(
    en="This person is above the header. Move the header to the top.",
    tr="Bu kişi başlığın üstünde kalmış. Başlığı en üste taşı.",
)
TOO_WIDE = Text.of(
    en="There are more cells than the header has. Put a value with a separator in quotes.",
    tr="Başlıktakinden daha çok hücre var. İçinde ayırıcı geçen değeri tırnak içine al.",
)


@dataclass
class Roster:
    """`people` are by row. `notes` tell of what was left out, and do not stop an import."""

    people: dict[int, Person] = field(default_factory=dict)
    errors: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


def _table(data: bytes) -> Table:
    if len(data) > MOST_BYTES:
        limit = f"{MOST_BYTES >> 20} MB"
        raise Unreadable(
            en=f"The file is over the limit of {limit}.", tr=f"Dosya {limit} sınırını aşıyor."
        )
    if not data.strip():
        raise Unreadable(en="The file is empty.", tr="Dosya boş.")
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data)
    # Some registrars' systems send a web page under the name .xls.
    if data.startswith(b"\xd0\xcf\x11\xe0") or b"<table" in data[:20_000].lower():
        raise Unreadable(
            en="This is an old .xls file, a web page, or a workbook with a password. Open it in a "
            "spreadsheet, and save it as xlsx or CSV.",
            tr="Bu eski bir .xls dosyası, bir web sayfası ya da parolalı bir çalışma kitabı. Bir "
            "tablo programında açıp xlsx ya da CSV olarak kaydet.",
        )
    return read_delimited(data)


def _person(table: Table, columns: dict[str, int], cells: list[Cell]) -> Person | Text:
    if table.is_text and any(cells[table.header.width :]):
        return TOO_WIDE
    values: dict[str, str] = {}
    for role, column in columns.items():
        cell = cells[column] if column < len(cells) else ""
        if isinstance(cell, Text):
            title = table.header.title(column)
            return Text({language: f"{title}: {why}" for language, why in cell.root.items()})
        values[role] = unwrapped(cell)
    parts = [values.get(role, "") for role in ("name", "first", "middle", "last")]
    person = Person(
        number=values.get("number", values.get("no", "")),
        name=" ".join(filter(None, parts)),
        email=address_in(values.get("email", "")),
        section=values.get("section", ""),
    )
    for key, value in (*person._asdict().items(), *(("name", part) for part in parts if part)):
        if fault := fault_in(key, value):
            return fault
    if not person.name:
        return NO_NAME
    if person.email:
        return person._replace(email=person.email.lower())
    if not person.number:
        return NO_KEY
    is_number = any(map(str.isdigit, person.number)) and not DATE.fullmatch(person.number)
    return person if is_number and not person.name.isdigit() else NOBODY


def _is_no_title(person: Person, columns: dict[str, int]) -> bool:
    """A title may hold a year and a course's name, or a label and the teacher's address."""
    has_address = bool(person.email) or "email" not in columns
    return person.number.isdigit() and (has_address or len(person.number) > 4)


def _read_rows(table: Table, columns: dict[str, int]) -> Roster:
    roster, first_with = Roster(), dict[str, int]()
    for row, cells in table.above:
        # Sorting a sheet can carry its header down among the people.
        person = _person(table, columns, cells)
        if isinstance(person, Person) and _is_no_title(person, columns):
            roster.errors.append(Problem(ABOVE, row))
    for row, cells in table.rows:
        person = _person(table, columns, cells)
        if isinstance(person, Text):
            roster.errors.append(Problem(person, row))
            continue
        keys = [key for key in (person.number, person.email) if key]
        if not (shared := next((key for key in keys if key in first_with), None)):
            roster.people[row] = person
            first_with |= dict.fromkeys(keys, row)
        elif roster.people[first := first_with[shared]] == person:
            en, tr = f"Left out: it repeats row {first}.", f"Atlandı: {first}. satırın aynısı."
            roster.notes.append(Problem(Text.of(en=en, tr=tr), row))
        else:
            en = f"{quoted(shared)} is a duplicate: row {first} has it too, with other details."
            tr = f"{quoted(shared)} yineleniyor: {first}. satırda da başka bilgilerle geçiyor."
            roster.errors.append(Problem(Text.of(en=en, tr=tr), row))
    return roster


def read_roster(data: bytes) -> Roster:
    try:
        table = _table(data)
        columns = table.header.columns()
        if not table.rows:
            raise Unreadable(
                en="There is nobody under the header.", tr="Başlığın altında kimse yok."
            )
        check_unread(table, columns)
    except Unreadable as error:
        return Roster(errors=[error.problem])
    roster = _read_rows(table, columns)
    roster.notes[:0] = [*notes_on(table, columns), *doubts(roster.people)]
    return roster
