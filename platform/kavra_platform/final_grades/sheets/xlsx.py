"""Writes cells into an xlsx file by editing one sheet's XML.

Loading and saving it with openpyxl would drop its pictures, its charts and the stored results of
its formulas.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterator, Mapping
from xml.dom.minidom import Document, Element

from defusedxml.minidom import parse
from django.utils.translation import gettext as _
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from ...roster.reading.problems import UnreadableFile
from ...teaching.export.cells import printable

WORKBOOK = "xl/workbook.xml"
# Some thousands of learners. A parsed sheet takes thirty times its size in memory.
MAX_SHEET_MB = 8


def _parsed(archive: zipfile.ZipFile, name: str) -> Document:
    return parse(io.BytesIO(archive.read(name)))


def _named(parent: Document | Element, name: str) -> list[Element]:
    return list(parent.getElementsByTagNameNS("*", name))


def _new(document: Document, beside: Element, name: str, text: str = "") -> Element:
    """Makes an element with the namespace and the prefix of its neighbour."""
    made = document.createElementNS(
        beside.namespaceURI, f"{beside.prefix}:{name}" if beside.prefix else name
    )
    if text:
        made.appendChild(document.createTextNode(text))
    return made


def _sheet_path(archive: zipfile.ZipFile, workbook: Document, title: str) -> str:
    (sheet,) = (each for each in _named(workbook, "sheet") if each.getAttribute("name") == title)
    (link,) = (value for name, value in sheet.attributes.items() if name.endswith(":id"))
    links = _named(_parsed(archive, "xl/_rels/workbook.xml.rels"), "Relationship")
    (target,) = (each.getAttribute("Target") for each in links if each.getAttribute("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _numbered(elements: list[Element]) -> Iterator[tuple[int, Element]]:
    """Yields rows or cells with their positions. One without a reference follows the one before."""
    position = 0
    for each in elements:
        given = each.getAttribute("r") or str(position + 1)
        position = int(given) if given.isdigit() else coordinate_to_tuple(given)[1]
        yield position, each


def _set_cell(
    document: Document, row: Element, number: int, column: int, value: str | float
) -> None:
    cells = dict(_numbered(_named(row, "c")))
    for position, each in cells.items():
        each.setAttribute("r", f"{get_column_letter(position)}{number}")
    cell, old = _new(document, row, "c"), cells.get(column)
    cell.setAttribute("r", f"{get_column_letter(column)}{number}")
    if old and _named(old, "f"):
        raise UnreadableFile(_("This cell holds a formula. Choose another column."), number)
    if old and old.getAttribute("s"):
        cell.setAttribute("s", old.getAttribute("s"))
    if isinstance(value, str):
        cell.setAttribute("t", "inlineStr")
        cell.appendChild(_new(document, row, "is")).appendChild(
            _new(document, row, "t", printable(value))
        )
    else:
        cell.appendChild(_new(document, row, "v", f"{value:.12g}"))
    row.insertBefore(cell, next((each for at, each in cells.items() if at >= column), None))
    if old:
        row.removeChild(old)


def _refuse_merged(sheet: Document, column: int, rows: Mapping[int, object]) -> None:
    for each in _named(sheet, "mergeCell"):
        left, top, right, bottom = CellRange(each.getAttribute("ref")).bounds
        for row in rows if left <= column <= right else ():
            if top <= row <= bottom and (column, row) != (left, top):
                raise UnreadableFile(
                    _("This cell is merged into another. Choose another column."), row
                )


def fill_workbook(data: bytes, title: str, column: int, values: Mapping[int, str | float]) -> bytes:
    """`column` counts from 0, and the rows from 1. Raises UnreadableFile."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        try:
            workbook = _parsed(archive, WORKBOOK)
            path = _sheet_path(archive, workbook, title)
            if archive.getinfo(path).file_size > MAX_SHEET_MB * 2**20:
                raise UnreadableFile(_("This sheet is too large to fill in. Save it as CSV."))
            sheet = _parsed(archive, path)
            _refuse_merged(sheet, column + 1, values)
            for number, row in _numbered(_named(sheet, "row")):
                if number in values:
                    _set_cell(sheet, row, number, column + 1, values[number])
        except (KeyError, ValueError):
            message = _(
                "The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
            )
            raise UnreadableFile(message) from None
        # Formulas that use the new cells must be worked out again.
        for each in _named(workbook, "calcPr"):
            each.setAttribute("fullCalcOnLoad", "1")
        changed = {WORKBOOK: workbook.toxml("utf-8"), path: sheet.toxml("utf-8")}
        with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as filled:
            for name in archive.namelist():
                filled.writestr(name, changed.get(name) or archive.read(name))
    return output.getvalue()
