"""The teacher says which column is which."""

import os
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.platform.conftest import text_of
from tests.platform.roster.files import HEADER, PEOPLE, as_csv, as_text, as_xlsx
from tests.platform.roster.test_importing import IMPORT, confirm, listed

GERMAN = [["Liste"], ["Matrikel", "Person", "Kontakt", "Gruppe"], *PEOPLE]
IN_ORDER = {f"column{at}": meaning for at, meaning in enumerate(HEADER)}


def upload(teacher, data):
    return teacher.post(IMPORT, file=SimpleUploadedFile("list.csv", data))


def choose(teacher, page, **choices):
    """Posts the form as the page has it, but for the choices."""
    shown = dict(re.findall(r'name="(content)" value="([^"]*)"', page.text))
    for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', page.text, re.DOTALL):
        shown[name] = re.search(r'value="(\w*)" selected', options)[1]
    return teacher.post(IMPORT, use_columns="", **shown | choices)


@pytest.mark.parametrize(
    "data",
    [
        as_text(GERMAN, ";").encode("cp1254"),
        as_xlsx([["Kapak"]], GERMAN),
        as_text(PEOPLE, "\t").encode(),
    ],
    ids=["unknown titles", "in a workbook", "no header"],
)
def test_unknown_columns_are_chosen_over_a_preview(klass, teacher, data):
    page = upload(teacher, data)
    assert "cannot tell which column is which" in text_of(page)
    assert "00042 Işıl Çağlayan isil@example.org A" in text_of(page)
    assert 'name="confirm"' not in page.text
    confirm(teacher, choose(teacher, page, **IN_ORDER))
    assert listed(klass) == PEOPLE


def test_a_wrong_guess_can_be_corrected(klass, teacher):
    page = upload(teacher, b"ID,Name,Code,Role\n5501,Ali Ak,00042,Tutor\n5502,Can Er,00043,")
    assert "Student number: “ID”" in text_of(page)
    assert "To be added 1" in text_of(page)
    page = choose(teacher, page, column0="", column2="number", column3="")
    assert "Student number: “Code”" in text_of(page)
    confirm(teacher, page)
    assert listed(klass) == [("00042", "Ali Ak", "", ""), ("00043", "Can Er", "", "")]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"column1": ""}, "Choose the column that holds the names"),
        ({"column0": "", "column2": ""}, "Choose a column for the student number or"),
        ({"column3": "number"}, "Choose “Student number” for one column only"),
        ({"column3": "last"}, "but not both"),
        ({"header": "99"}, "do not fit this file"),
        ({"column0": "\0"}, "do not fit this file"),
        ({"column2": "section", "column3": "email"}, "Row 2: “A” is not an email address"),
    ],
)
def test_choices_that_cannot_work_say_why(klass, teacher, choices, cause):
    page = choose(teacher, upload(teacher, as_csv(*PEOPLE)), **choices)
    assert cause in text_of(page)
    assert 'name="confirm"' not in page.text


def test_a_changed_or_missing_file_is_refused(klass, teacher):
    page = upload(teacher, as_csv(*PEOPLE))
    assert [choose(teacher, page, content=content).url for content in ("", "x:y")] == [IMPORT] * 2


def test_a_file_too_large_for_the_form_is_chosen_again(klass, teacher):
    rows = [(f"{n:05}", "Ali Ak", os.urandom(40_000).hex()) for n in range(60)]
    data = as_text([["Matrikel", "Person", "Foto"], *rows]).encode()
    page = upload(teacher, data)
    assert "choose it once more" in text_of(page)
    again = SimpleUploadedFile("list.csv", data)
    confirm(teacher, choose(teacher, page, file=again, column0="number", column1="name"))
    assert len(listed(klass)) == 60
