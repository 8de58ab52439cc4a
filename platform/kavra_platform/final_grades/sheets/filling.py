"""Fills one column of the registrar's sheet, and leaves every other cell as it is."""

import codecs
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kavra_grader.translation import has_decimal_comma

from ...roster.reading.decoding import decode_exactly
from ...roster.reading.problems import UnreadableFile
from ...scoring.final import State
from ...scoring.grades import rounded
from ...scoring.rows import Row, Scheme
from ...scoring.templatetags.grades import state_label
from ...teaching.export.cells import printable, safe_text
from .matching import ClassSheet
from .xlsx import fill_workbook

Value = str | float
CODECS_BY_BOM = {
    codecs.BOM_UTF8: "utf_8",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}


def value_choices(scheme: Scheme) -> Iterator[tuple[str, str]]:
    yield "final", _("Final grade, out of 100")
    if scheme.klass.letter_scale:
        yield "letter", _("Letter")
    for category in scheme.categories:
        yield f"p{category.pk}", _("%(name)s, out of 100") % {"name": category.name}
    for heading in scheme.headings:
        yield heading.key, f"{heading.title} ({heading.points:g})"


def _figure(row: Row, what: str) -> Value | None:
    waiting = state_label(State.WAITING)
    for entry in (each for each in row.entries if each.heading.key == what):
        is_named = entry.state in (State.WAITING, State.EXCUSED)
        return state_label(entry.state) if is_named else entry.counted
    for part in (
        each for each in row.final.parts if each.category and f"p{each.category.pk}" == what
    ):
        return (
            waiting if any(entry.state is State.WAITING for entry in part.entries) else part.percent
        )
    if row.final.is_waiting:
        return waiting
    return row.final.letter or None if what == "letter" else row.final.percent


def value_of(row: Row, what: str, *, whole: bool) -> Value | None:
    """Returns None where there is nothing to count yet. Halves are rounded up."""
    figure = _figure(row, what)
    if figure is None or isinstance(figure, str):
        return figure
    return int(rounded(figure) + 0.5) if whole else rounded(figure)


def _as_field(value: Value, delimiter: str) -> str:
    if isinstance(value, str):
        text = safe_text(printable(value))
        return '"{}"'.format(text.replace('"', '""')) if set(text) & {delimiter, '"'} else text
    has_comma = delimiter == ";" or (delimiter != "," and has_decimal_comma(get_language()))
    return f"{value:.12g}".replace(".", "," if has_comma else ".")


def _fill_text(data: bytes, delimiter: str, column: int, values: Mapping[int, Value]) -> bytes:
    """Splices the fields into the text, since writing the rows anew would change their quoting."""
    with_bom = (name for bom, name in CODECS_BY_BOM.items() if data.startswith(bom))
    text = data.decode(encoding := next(with_bom, None) or decode_exactly(data)[1])
    starts = list(accumulate(map(len, re.findall(r"[^\r\n]*(?:\r\n?|\n)", text)), initial=0))
    field = re.compile(rf'(?:\ufeff? *"(?:[^"]|"")*+")?[^{re.escape(delimiter)}\r\n]*')
    pieces, done = [], 0
    for row, value in sorted(values.items()):
        found, lacking = field.match(text, starts[row - 1]), column
        while found and lacking and text.startswith(delimiter, found.end()):
            found, lacking = field.match(text, found.end() + 1), lacking - 1
        assert found
        start = found.end() if lacking else found.start()
        pieces += [text[done:start], delimiter * lacking, _as_field(value, delimiter)]
        done = found.end()
    return "".join([*pieces, text[done:]]).encode(encoding, "replace")


def fill(sheet: ClassSheet, column: int, values: Mapping[int, Value]) -> bytes:
    """Returns the file with the values, which are given by row. Raises UnreadableFile."""
    if sheet.sheet.title:
        return fill_workbook(sheet.data, sheet.sheet.title, column, values)
    if not sheet.sheet.delimiter:
        raise UnreadableFile(
            _("This file is a web page. Open it in a spreadsheet, and save it as xlsx.")
        )
    return _fill_text(sheet.data, sheet.sheet.delimiter, column, values)
