"""Works out what each column holds, and reports an error where that is ambiguous."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ...core.text import normalized
from .headers import Header, text_at
from .person import as_key
from .problems import UnreadableFile
from .tables import Table

NAME_PARTS = ("name", "first", "middle", "last")
# Canvas calls its internal key "ID" or "Student ID". These titles and rows identify its files.
CANVAS = {"rootaccount", "canvasuserid", "currentscore", "pointspossible"}
CANVAS_KEYS = {"id", "studentid", "kimlik"}


class UnknownColumns(UnreadableFile):
    """The file can be read only if the teacher says which column is which."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        advice = _("A class's import page also lets you say which column is which.")
        super().__init__(f"{cause} {advice}", row)


@dataclass(frozen=True)
class Columns:
    """`fields` maps each detail to its column. `statuses` are the columns with a role or status."""

    fields: dict[str, int] = field(default_factory=dict)
    statuses: list[int] = field(default_factory=list)

    @property
    def meanings(self) -> dict[int, str]:
        return dict.fromkeys(self.statuses, "status") | {at: f for f, at in self.fields.items()}

    @property
    def has_name(self) -> bool:
        return bool(self.fields.keys() & {"name", "first"})

    @property
    def has_key(self) -> bool:
        return bool(self.fields.keys() & {"number", "email"})

    def moved(self, old: Header, new: Header) -> "Columns":
        """Finds the same columns under a later table's header, which may order them differently."""

        def new_column(column: int) -> int | None:
            same = [at for at in range(new.width) if new.name(at) == old.name(column) != ""]
            alike = [at for at in new.titles if new.kind(at) == old.kind(column)]
            return next(iter(same + alike), None)

        fields = {
            name: at for name, was in self.fields.items() if (at := new_column(was)) is not None
        }
        return Columns(fields, [at for at in map(new_column, self.statuses) if at is not None])


def _counts_rows(values: list[str]) -> bool:
    """Tells whether the values are row numbers: counting from 1, perhaps anew on each page."""
    plain = (value.removesuffix(".") for value in values if len(value) < 7)
    counts = [int(value) for value in plain if value.isdecimal() and value[0] != "0"]
    steps = [after in (1, before + 1) for before, after in pairwise([0, *counts])]
    return len(counts) * 2 > len(values) and sum(steps) >= 0.8 * len(steps)


def _mostly(flags: list[bool]) -> bool:
    return any(flags) and sum(flags) * 2 >= len(flags)


class ColumnGuesser:
    """Guesses the columns from titles and values. `columns` is set even when `check` raises."""

    def __init__(self, table: Table) -> None:
        self._table, self._header = table, table.header
        self._kinds = {at: self._kind(at) for at in table.header.titles}
        self._ambiguous_pairs: list[tuple[int, int]] = []
        found = {"number": self._number(), **self._name(), "email": self._email()}
        found["section"] = self._best("section")
        fields = {name: column for name, column in found.items() if column is not None}
        self.columns = Columns(fields, self._of_kind("status"))

    def _is_from_canvas(self) -> bool:
        rows = [self._header.cells, *(cells for _row, cells in self._table.rows[:3])]
        titles = [self._header.name(at) for at in self._header.titles]
        if any(normalized(title).startswith(("sis", "studentsis")) for title in titles):
            return True
        return any(normalized(text_at(row, at)[:50]) in CANVAS for row in rows for at in range(100))

    def _kind(self, column: int) -> str:
        """Returns a column's kind according to its title, unless its values contradict that."""
        kind, title = self._header.kind(column), normalized(self._header.name(column))
        if kind not in ("number", "id"):
            return kind
        values = self._table.values(column)
        if values and all("@" in value[1:] for value in values):
            return "login"
        if title in CANVAS_KEYS and self._is_from_canvas():
            return "other"
        if kind == "id" and _counts_rows(values):
            return "other"
        is_national_id = title.startswith("kimlik") and _mostly([len(v) == 11 for v in values])
        return "" if is_national_id else kind

    def _of_kind(self, kind: str) -> list[int]:
        return [column for column, its in self._kinds.items() if its == kind]

    def _best(self, kind: str) -> int | None:
        """Picks a column of this kind, preferring one with values and then the clearest title."""
        titles = self._header.titles
        ranked = sorted(
            (not self._table.is_filled(at), titles[at].rank, at) for at in self._of_kind(kind)
        )
        if not ranked:
            return None
        (*rank, best), *others = ranked
        for *its_rank, other in others:
            if its_rank == rank and self._table.values(other) != self._table.values(best):
                self._ambiguous_pairs.append((best, other))
        return best

    def _number(self) -> int | None:
        titled = self._best("number" if self._of_kind("number") else "id")
        if titled is not None and self._table.is_filled(titled):
            return titled
        for column in self._of_kind("login"):
            values = [as_key(value) for value in self._table.values(column)]
            if _mostly([value.isdigit() and len(value) > 3 for value in values]):
                return column
        return titled

    def _email(self) -> int | None:
        titled = self._best("email")
        if titled is not None and self._table.is_filled(titled):
            return titled
        logins = self._of_kind("login")
        has_addresses = (c for c in logins if any("@" in v[1:] for v in self._table.values(c)))
        return next(has_addresses, titled)

    def _name(self) -> dict[str, int | None]:
        whole = self._best("name")
        has_first, has_last = (bool(self._of_kind(kind)) for kind in ("first", "last"))
        # "Student" beside "First name" may as well hold a number.
        if whole is not None and not (has_first and self._header.titles[whole].rank):
            # "Student name" beside only "Surname" is the first name.
            if has_last and not has_first:
                return {"first": whole, "middle": self._best("middle"), "last": self._best("last")}
            return {"name": whole}
        if not has_last:
            return {"name": self._best("first")}
        return {part: self._best(part) for part in ("first", "middle", "last")}

    def _unrecognised_columns(self) -> Iterator[tuple[int, str]]:
        """Yields unknown columns that seem to hold a missing detail, with the titles to suggest."""
        fields = self.columns.fields
        lacks_surname = self._header.kind(fields.get("name", -1)) == "first"
        for column in self._table.filled_columns:
            if self._kinds.get(column):
                continue
            values, title = self._table.values(column), normalized(self._header.name(column)[:100])
            # The teacher's address or the course's number is the same in every row.
            differs = bool(values) and (len(values) == 1 or len(set(values)) > 1)
            if "email" not in fields and differs and all("@" in value for value in values):
                yield column, pgettext("a column title that Kavra knows", "email")
            elif "number" not in fields and title.endswith(("no", "number", "numarasi", "id")):
                if differs and not _counts_rows(values):
                    yield column, pgettext("a column title that Kavra knows", "number")
            elif "section" not in fields and title.endswith(("sube", "subesi", "section")):
                yield column, pgettext("a column title that Kavra knows", "section")
            elif lacks_surname and any(word in title for word in ("soyad", "surname", "lastname")):
                yield column, pgettext("a column title that Kavra knows", "surname")

    def check(self) -> None:
        """Raises UnknownColumns if the guess is incomplete or ambiguous."""
        header, row = self._header, self._header.row
        for one, other in (map(header.title, pair) for pair in self._ambiguous_pairs):
            raise UnknownColumns(
                _("The columns {one} and {other} mean the same. Remove or rename one.").format(
                    one=one, other=other
                ),
                row=row,
            )
        if not self.columns.has_name:
            raise UnknownColumns(
                _("The header has no column for names. Call it “name” or “Ad Soyad”."),
                row=row,
            )
        for column, known in self._unrecognised_columns():
            title = header.title(column)
            raise UnknownColumns(
                _(
                    "The column {title} is not known. Call it “{known}” if that is what it "
                    "holds, or else remove it."
                ).format(title=title, known=known),
                row=row,
            )
        if not self.columns.has_key:
            raise UnknownColumns(
                _(
                    "No column plainly holds student numbers or email addresses, and one is "
                    "needed. Call it “number” or “email”."
                ),
                row=row,
            )


def no_header() -> UnknownColumns:
    return UnknownColumns(
        _(
            "No header row was found. It should name the columns “number”, “name”, "
            "“email” and “section”, or “Öğrenci No”, “Ad Soyad”, “E-posta” and “Şube”, "
            "with commas, semicolons or tabs between them."
        ),
    )
