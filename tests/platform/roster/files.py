"""One small roster, and ways to save it."""

import csv
import io
import zipfile

import openpyxl

HEADER = ["number", "name", "email", "section"]
PEOPLE = [
    ("00042", "Işıl Çağlayan", "isil@example.org", "A"),
    ("00107", "İbrahim Öztürk", "ibrahim@example.org", "B"),
    ("20231003", "Ayşe Gül Şen", "ayse@example.org", "A"),
]


def as_text(rows, delimiter=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(rows)
    return file.getvalue()


def as_csv(*people):
    return as_text([HEADER, *people]).encode()


def as_xlsx(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Şube {number}") if number else book.active
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_xml(workbook, old, new):
    """Edits the first sheet, to get what other programs write and openpyxl does not."""
    source, file = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith("sheet1.xml"):
                assert old in content
                content = content.replace(old, new)
            target.writestr(name, content)
    return file.getvalue()


def stored(workbook):
    """Without compression, and with the styles near its start, as some libraries save one."""
    source, file = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as target:
        for name in sorted(source.namelist(), key=lambda name: "styles" not in name):
            target.writestr(name, source.read(name))
    return file.getvalue()
