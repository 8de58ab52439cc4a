"""Warns of sheets and columns that were not read, and of empty cells."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from .columns import Columns
from .person import Person
from .problems import quoted
from .tables import Table


def omission_notes(table: Table, columns: Columns, people: dict[int, Person]) -> Iterator[str]:
    header, read = table.header, columns.meanings
    if sheets := ", ".join(map(quoted, table.sheet.other_sheets[:20])):
        yield _("Sheets not read: {sheets}.").format(sheets=sheets)
    unread = [column for column in table.filled_columns if column not in read]
    if titles := ", ".join(map(header.title, unread[:100])):
        yield _("Columns not read: {titles}.").format(titles=titles)
    if header.kind(column := columns.fields.get("number", -1)) == "login":
        yield _("{title} is read as the student number.").format(title=header.title(column))
    cells_in = dict(table.rows)
    for name, column in columns.fields.items():
        if name in Person._fields:
            empty = [row for row, person in people.items() if not getattr(person, name)]
        else:
            empty = [row for row in people if not any(cells_in[row][column : column + 1])]
        if empty and name != "middle":
            title = header.title(column)
            rows = ", ".join(map(str, empty[:10])) + "…" * (len(empty) > 10)
            yield _("{title} is empty in these rows: {rows}").format(title=title, rows=rows)
