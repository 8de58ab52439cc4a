"""Reads HTML tables, which PeopleSoft and other systems export as .xls files."""

import re
from html.parser import HTMLParser

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from .headers import MAX_COLUMNS, Cell, Row
from .problems import MAX_ROWS, UnreadableFile, too_many_rows
from .tables import Sheet, clean_text

HTML_START = re.compile(r"\s*<(!doctype|!--|\?xml|html|head|meta|body|style|div|table)\b", re.I)
MAX_TAGS = 1_000_000


class _Rows(HTMLParser):
    """Collects the rows of all tables in the page."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            if len(self.rows) > 2 * MAX_ROWS:
                raise too_many_rows()
            self.rows.append([])
        elif tag in ("td", "th") and self.rows and len(self.rows[-1]) < MAX_COLUMNS:
            self._cell, span = [], dict(attrs).get("colspan") or ""
            hidden = int(span) - 1 if span.isdecimal() and len(span) < 3 else 0
            self.rows[-1] += [self._cell, *[[]] * hidden]
        elif tag in ("br", "p", "div"):
            self._cell.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table", "style", "script"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)


def read_html_tables(text: str) -> Sheet:
    """Reads all the page's tables as one sheet. Raises UnreadableFile."""
    if text.count("<") > MAX_TAGS:
        raise UnreadableFile(
            _(
                "The web page is over the limit of {limit} tags. Save only the roster, as CSV."
            ).format(limit=number_format(MAX_TAGS, force_grouping=True)),
        )
    parser = _Rows()
    parser.feed(text)
    rows: list[Row] = []
    for number, row in enumerate(parser.rows, 1):
        cells: list[Cell] = [clean_text("".join(cell)) if cell else "" for cell in row]
        if any(cells):
            rows.append((number, cells))
    if not rows:
        raise UnreadableFile(
            _("This web page has no table. Download the list itself, as xlsx or CSV."),
        )
    return Sheet.of(rows, is_text=False)
