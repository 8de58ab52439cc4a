"""Finds the header row, and what each column holds."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from openpyxl.utils import get_column_letter

from kavra_grader.text import Text

from .problems import Unreadable, quoted

# A cell is its text, or the reason why it has none that can be trusted.
Cell = str | Text
Row = tuple[int, list[Cell]]

MOST_TITLE_ROWS = 50
MOST_COLUMNS = 500
NAMES = {
    "number": "number, student number, student no, student id, id number, öğrenci no, öğr no, "
    "öğrenci numarası, öğrenci nosu, okul no, okul numarası, numara, numarası",
    # Beside a column with a clearer name, this one only counts the rows.
    "no": "no, id",
    "name": "full name, student name, name surname, name and surname, ad soyad, adı soyadı, "
    "ad ve soyad, adı ve soyadı, isim soyisim, öğrenci adı soyadı, öğrenci ad soyad, "
    "soyad ad, soyadı adı",
    "first": "name, first name, given name, forename, ad, adı, isim, öğrenci adı",
    "middle": "middle name, ikinci ad, ikinci adı",
    "last": "surname, last name, family name, soyad, soyadı, soyisim, öğrenci soyadı",
    "email": "email, email address, mail, student email, e-posta, e-posta adresi, "
    "mail adresi, e-mail adresi, öğrenci e-posta, elektronik posta",
    "section": "section, section name, section no, şube, şubesi, şube no, şube adı, şube kodu",
}


def folded(text: str) -> str:
    """Without case, accents or punctuation, so that İ, I, ı and i are one letter."""
    parts = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, parts))


ROLES = {folded(name): role for role, names in NAMES.items() for name in names.split(",")}


def _role(cell: Cell) -> str | None:
    return ROLES.get(folded(cell)) if isinstance(cell, str) and len(cell) < 100 else None


@dataclass(frozen=True)
class Header:
    row: int
    cells: list[Cell]

    @property
    def width(self) -> int:
        return max(at for at, cell in enumerate(self.cells, 1) if cell)

    def name(self, column: int) -> str:
        cell = self.cells[column] if column < len(self.cells) else ""
        return cell if isinstance(cell, str) else ""

    def title(self, column: int) -> str:
        """Its letter, where it has no header."""
        name = self.name(column)
        return quoted(name) if name else get_column_letter(column + 1)

    def columns(self) -> dict[str, int]:
        """The place of each column that is read, by its role. Raises Unreadable."""
        roles = [_role(cell) for cell in self.cells]
        unused = {"no"} if "number" in roles else set()
        if "name" in roles and not ("last" in roles and "first" not in roles):
            unused |= {"first", "middle", "last"}
        found: dict[str, int] = {}
        for column, role in enumerate(roles):
            if role in found:
                one, other = self.title(found[role]), self.title(column)
                raise Unreadable(
                    en=f"The columns {one} and {other} mean the same. Remove or rename one.",
                    tr=f"{one} ve {other} sütunları aynı anlama geliyor. Birini sil ya da "
                    "adını değiştir.",
                    row=self.row,
                )
            if role and role not in unused:
                found[role] = column
        if not found.keys() & {"name", "first"}:
            raise Unreadable(
                en="The header has no column for names. Call it “name” or “Ad Soyad”.",
                tr="Başlıkta ad sütunu yok. Sütuna “Ad Soyad” ya da “name” adını ver.",
                row=self.row,
            )
        if not found.keys() & {"number", "no", "email"}:
            raise Unreadable(
                en="The header has neither a “number” nor an “email” column. One is needed.",
                tr="Başlıkta ne “Öğrenci No” ne de “E-posta” sütunu var. Biri gerekli.",
                row=self.row,
            )
        return found

    def is_repeated_in(self, cells: list[Cell]) -> bool:
        return cells[: self.width] == self.cells[: self.width]


def find_header(rows: Iterator[Row]) -> Header | None:
    """The first row that names the most columns: a title may well say "Section" and "Name" too."""

    def known(row: Row) -> int:
        return len({_role(cell) for cell in row[1][:MOST_COLUMNS]} - {None})

    best = max(islice(rows, MOST_TITLE_ROWS + 1), key=known, default=None)
    return Header(*best) if best and known(best) > 1 else None


def no_header() -> Unreadable:
    return Unreadable(
        en="No header row was found. It should name the columns “number”, “name”, “email” and "
        "“section”, or “Öğrenci No”, “Ad Soyad”, “E-posta” and “Şube”, with commas, semicolons or "
        "tabs between them.",
        tr="Başlık satırı bulunamadı. Sütun adları “Öğrenci No”, “Ad Soyad”, “E-posta” ve “Şube” "
        "ya da “number”, “name”, “email” ve “section” olmalı; aralarında virgül, noktalı virgül "
        "ya da sekme bulunmalı.",
    )
