"""The forms of a roster import: choosing the file, and saying which column is which."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from openpyxl.utils import get_column_letter

from ..reading.columns import Columns
from ..reading.file import Layout
from ..reading.headers import MAX_COLUMNS, MAX_TITLE_ROWS, Cell, Header, text_at, width_of
from ..reading.tables import Table

MEANINGS = {
    "": _("Not read"),
    "number": _("Student number"),
    "name": _("Full name"),
    "first": _("First name"),
    "middle": _("Middle name"),
    "last": _("Surname"),
    "email": _("Email"),
    "section": _("Section"),
    "status": _("Role or status"),
}
SAMPLE_ROWS = 6


@dataclass(frozen=True)
class ShownColumn:
    field: forms.BoundField
    title: str
    meaning: str


def _row_label(row: int, cells: list[Cell]) -> str:
    texts = [cell[:30] for cell in cells if cell and isinstance(cell, str)]
    return f"{row}: {' | '.join(texts[:4])}"


class ColumnForm(forms.Form):
    """Lets a teacher correct the columns. `layout` holds the guess until valid data replaces it."""

    def __init__(self, guess: Layout, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.layout = guess
        rows = guess.table.sheet.rows
        self._headers = {0: [], **dict(rows[: MAX_TITLE_ROWS + 1])}
        labels = [(row, _row_label(row, cells)) for row, cells in self._headers.items() if row]
        self.fields["header"] = forms.TypedChoiceField(
            label=_("Header row"),
            choices=[(0, _("The file has no header")), *labels],
            coerce=int,
            initial=guess.table.header.row,
        )
        self._columns = range(min(max(width_of(cells) for _row, cells in rows), MAX_COLUMNS))
        meanings = guess.columns.meanings
        for column in self._columns:
            self.fields[f"column{column}"] = forms.ChoiceField(
                label=_("Column %(letter)s") % {"letter": get_column_letter(column + 1)},
                choices=MEANINGS,
                required=False,
                initial=meanings.get(column, ""),
            )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.errors:
            raise forms.ValidationError(_("These choices do not fit this file. Choose again."))
        header = Header(chosen["header"], self._headers[chosen["header"]])
        columns = Columns()
        self.layout = Layout(Table(self.layout.table.sheet, header), columns)
        for column in self._columns:
            if (meaning := chosen[f"column{column}"]) == "status":
                columns.statuses.append(column)
            elif meaning in columns.fields:
                message = _("Choose “%(meaning)s” for one column only.")
                raise forms.ValidationError(message % {"meaning": MEANINGS[meaning]})
            elif meaning:
                columns.fields[meaning] = column
        if not columns.has_name:
            raise forms.ValidationError(_("Choose the column that holds the names."))
        if "name" in columns.fields and columns.fields.keys() & {"first", "middle", "last"}:
            raise forms.ValidationError(_("Choose the full name or its parts, but not both."))
        if not columns.has_key:
            raise forms.ValidationError(_("Choose a column for the student number or the email."))
        return chosen

    def shown_columns(self) -> list[ShownColumn]:
        header, meanings = self.layout.table.header, self.layout.columns.meanings
        return [
            ShownColumn(
                self[f"column{at}"],
                header.name(at)[:60],
                str(MEANINGS[meanings[at]]) if at in meanings else "",
            )
            for at in self._columns
        ]

    def sample(self) -> list[list[str]]:
        rows = self.layout.table.rows[:SAMPLE_ROWS]
        return [[text_at(cells, at)[:60] for at in self._columns] for _row, cells in rows]


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("A CSV or xlsx file"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls"}),
    )
