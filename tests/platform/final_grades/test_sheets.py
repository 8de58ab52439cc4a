"""Scores in from a teacher's sheet, and grades out into a registrar's."""

import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.platform.conftest import text_of
from tests.platform.final_grades.conftest import type_scores
from tests.support.essays import hidden_fields

FILL = "/classes/fall/gradebook/export/sheet/"


def workbook(rows, draw=lambda book, sheet: None):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet("Notlar")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        draw(book, sheet)
    return buffer.getvalue()


def upload(staff, address, data, name="a.csv"):
    return staff.post(
        address, file=SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
    )


def press(staff, page, **form):
    chosen = {
        field.name: field.value()
        for field in page.context["form"]
        if field.value() or field.name == "key"
    }
    return staff.post(page.wsgi_request.path, **hidden_fields(page) | chosen | form)


def import_scores(staff, column, data):
    page = upload(staff, f"/classes/fall/gradebook/columns/{column.pk}/import/", data)
    if button := re.search(r'name="confirm"\s+value="(\w+)"', page.text):
        press(staff, page, confirm=button[1])
    return page, dict(column.scores.values_list("enrolment__number", "points"))


SAME_SCORES = {
    "plain": "Student number,Midterm\n00042,87.5\n20231,EX\n",
    "Turkish Excel": (
        "Vize notları;;\r\n;;\r\nÖĞRENCİ NO;ADI SOYADI;VİZE\r\n"
        "42;L;87,5\r\n;;\r\n20231;Işık;muaf\r\n"
    ).encode("cp1254"),
    "UTF-16 with tabs": "Email\tScore\nLEARNER@example.org\t87,50\nisik@example.org\tex".encode(
        "utf-16"
    ),
    "scientific format": "Student number,Midterm\n00042,8.75E+01\n20231,EX\n",
    "no header": "00042;87,5\n20231;EX",
    "other titles": '\ufeffsep=,\nWho,Lab,Midterm\n="00042",1,"87,5"\n20231,2,Excused\n',
    "a row count": "No,Öğrenci No,Vize\n42,00042,87.5\n43,20231,EX\n",
    "xlsx": workbook([["Midterm"], [], ["Student no", "Points"], [42, 87.5], [20231, "EX"]]),
}


@pytest.mark.parametrize("name", SAME_SCORES)
def test_a_file_as_people_save_it_gives_the_same_scores(midterm, assistant, name):
    assert import_scores(assistant, midterm, SAME_SCORES[name])[1] == {"00042": 87.5, "20231": None}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Student no,Midterm\n42,87,5\n20231,70\n", "Row 2: This row is longer than the header"),
        ("Student no,Midterm\n42,absent\n20231,70\n", "Row 2: “absent” is not a score"),
        ("Student no,Midterm\n42,875\n", "Row 2: 875 does not fit"),
        ("Student no,Midterm\n42,10\n00042,20\n", "Row 3: Row 2 has another score"),
        ("Student no,Midterm\n7,10\n", "No cell of this file holds"),
        (b"", "The file is empty"),
        (
            workbook(
                [["Student no", "Midterm"], [42]],
                lambda b, s: s.write(1, 1, 0.85, b.add_format({"num_format": "0%"})),
            ),
            "Row 2: This cell holds a date or a percentage",
        ),
    ],
    ids=["split", "word", "too high", "twice", "nobody", "empty", "percent"],
)
def test_a_doubtful_file_imports_nothing_and_says_why(midterm, teacher, data, message):
    page, scores = import_scores(teacher, midterm, data)
    assert (message in text_of(page), scores) == (True, {})


def test_the_preview_names_strangers_and_the_missing_and_guesses_no_column(midterm, teacher):
    page, scores = import_scores(teacher, midterm, "Student no,A,B\n42,1,2\n999,3,4\n")
    assert (scores, page.context["form"]["column"].value()) == ({}, None)
    page = press(teacher, page, column=2)
    assert "Row 3: “999” is not in this class" in text_of(page)
    assert "not in the file: Işık Çağ" in text_of(page)
    press(teacher, page, column=1, confirm=page.context["plan"].digest)
    assert midterm.scores.count() == 0


def filled(staff, data, **form):
    reply = press(staff, upload(staff, FILL, data, "not\r\nlar.xlsx"), download="", **form)
    assert reply.streaming, text_of(reply)
    assert reply["Content-Disposition"].startswith("attachment")
    return b"".join(reply.streaming_content)


@pytest.mark.parametrize("encoding", ["cp1254", "utf-8-sig", "utf-16", "utf-8"])
def test_a_csv_sheet_changes_in_that_column_alone(midterm, teacher, encoding):
    type_scores(teacher, midterm, learner="87.5", isik="90")
    sheet = (
        "Güz dönemi listesi\r\n\r\nÖğrenci No;Adı Soyadı;Not;Açıklama\r\n"
        '"42";"Ö; ""L""\r\nX";{};=1+1 \r\n'
        "999;Başkası;55;\r\n20231; Işık{}"
    )
    assert filled(teacher, sheet.format("", "").encode(encoding), column=2) == sheet.format(
        "76,5", ";94"
    ).encode(encoding)


def test_letters_whole_numbers_and_what_is_waiting(midterm, teacher):
    sheet = "Student number,Name,Grade\n00042,L,{}\n20231,I,{}\n"
    type_scores(teacher, midterm, learner="87.5")
    empty = sheet.format("", "")
    assert filled(teacher, empty, value="letter").decode() == sheet.format("CB", "Waiting")
    assert filled(teacher, empty, whole="on").decode() == sheet.format("77", "Waiting")
    assert filled(
        teacher, empty, value=f"p{midterm.klass.categories.first().pk}"
    ).decode() == sheet.format("60", "100")
    assert (
        "two different columns"
        in press(teacher, upload(teacher, FILL, empty), column=0, download="").text
    )


def test_a_workbook_keeps_its_formulas_styles_charts_and_other_sheets(midterm, klass, teacher):
    def draw(book, sheet):
        sheet.merge_range("A1:D1", "Güz 2026", book.add_format({"bold": True}))
        sheet.write_blank("C3", None, book.add_format({"bg_color": "yellow"}))
        sheet.write_formula("D3", "=C3*2+1", None, 1)
        (chart := book.add_chart({"type": "bar"})).add_series({"values": "=Notlar!$C$3:$C$4"})
        sheet.insert_chart("F2", chart)
        book.add_worksheet("Other").write("A1", "kept")

    type_scores(teacher, midterm, learner="87.5", isik="90")
    klass.letter_scale = [["=A<", 0]]
    klass.save()
    data = workbook(
        [[], ["Öğrenci No", "Adı Soyadı", "Not", "Çift"], ["00042", "L"], [20231, "I"]], draw
    )
    result = filled(teacher, data)
    sheet = openpyxl.load_workbook(io.BytesIO(result))["Notlar"]
    assert list(sheet.values)[2:] == [("00042", "L", 76.5, "=C3*2+1"), (20231, "I", 94, None)]
    assert (sheet["C3"].fill.fgColor.rgb, str(sheet.merged_cells)) == ("FFFFFF00", "A1:D1")
    old, new = (zipfile.ZipFile(io.BytesIO(each)) for each in (data, result))
    differing = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert sorted(differing) == ["xl/workbook.xml", "xl/worksheets/sheet1.xml"]
    cell = openpyxl.load_workbook(io.BytesIO(filled(teacher, data, value="letter")))["Notlar"]["C4"]
    assert (cell.value, cell.data_type) == ("=A<", "s")
    refused = press(teacher, upload(teacher, FILL, data), column=3, download="")
    assert "Row 3: This cell holds a formula" in text_of(refused)
