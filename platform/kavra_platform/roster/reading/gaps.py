"""Columns that are not read, and cells that are empty: neither may pass in silence."""

from kavra_grader.text import Text

from .headers import MOST_COLUMNS, folded
from .problems import Problem, Unreadable, quoted
from .tables import Table


def _unread(table: Table, columns: dict[str, int]) -> list[int]:
    rows = [table.header.cells, *(cells for _row, cells in table.rows)]
    filled = {at for cells in rows for at, cell in enumerate(cells[:MOST_COLUMNS]) if cell}
    return sorted(filled - {*columns.values()})[:100]


def check_unread(table: Table, columns: dict[str, int]) -> None:
    """Refuses to drop a column that is plainly one of ours under an unknown name."""
    counted = all(
        cells[columns["no"] :][:1] == [str(n)]
        for n, (_row, cells) in enumerate(table.rows, 1)
        if "no" in columns
    )
    lacks_number = "number" not in columns and counted
    for column in _unread(table, columns):
        values = [str(cells[column]) for _row, cells in table.rows[:50] if any(cells[column:][:1])]
        name = folded(table.header.name(column)[:100])
        if values and "email" not in columns and all("@" in value for value in values):
            en, tr = "email", "E-posta"
        elif values and lacks_number and name.endswith(("no", "number", "numarasi", "id")):
            en, tr = "number", "Öğrenci No"
        elif "section" not in columns and ("sube" in name or "section" in name):
            en, tr = "section", "Şube"
        elif not columns.keys() & {"name", "last"} and ("soyad" in name or "surname" in name):
            en, tr = "surname", "Soyad"
        else:
            continue
        title = table.header.title(column)
        raise Unreadable(
            en=f"The column {title} is not known. Call it “{en}” if that is what it holds, or "
            "else remove it.",
            tr=f"{title} sütunu tanınmıyor. İçeriği buysa adını “{tr}” yap, değilse sütunu sil.",
            row=table.header.row,
        )


def notes_on(table: Table, columns: dict[str, int]) -> list[Problem]:
    texts = []
    if sheets := ", ".join(map(quoted, table.other_sheets[:20])):
        texts.append(Text.of(en=f"Sheets not read: {sheets}.", tr=f"Okunmayan sayfalar: {sheets}."))
    if titles := ", ".join(map(table.header.title, _unread(table, columns))):
        texts.append(
            Text.of(en=f"Columns not read: {titles}.", tr=f"Okunmayan sütunlar: {titles}.")
        )
    for role, column in columns.items():
        empty = [str(row) for row, cells in table.rows if not any(cells[column:][:1])]
        if empty and role != "middle":
            title, rows = (
                table.header.title(column),
                ", ".join(empty[:10]) + "…" * (len(empty) > 10),
            )
            en, tr = f"{title} is empty in these rows: {rows}", f"{title} şu satırlarda boş: {rows}"
            texts.append(Text.of(en=en, tr=tr))
    return [Problem(text) for text in texts]
