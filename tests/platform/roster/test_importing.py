import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from kavra_platform.roster.import_plan import as_person
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import answered, queries, text_of
from tests.platform.roster.conftest import ROSTER, link_for, page_of, sign_up_by
from tests.platform.roster.files import PEOPLE, as_csv
from tests.support import decoder

IMPORT = f"{ROSTER}import/"


def preview(teacher, *people):
    return teacher.post(IMPORT, file=SimpleUploadedFile("list.csv", as_csv(*people)))


def confirm(teacher, page, **more):
    hidden = dict(re.findall(r'name="(people|mark)" value="([^"]*)"', page.text))
    return teacher.post(IMPORT, confirm="", **hidden | more)


def listed(klass):
    return [
        as_person(enrolment) for enrolment in klass.enrolments.filter(listed=True, dropped=False)
    ]


def test_preview_then_confirm_and_no_duplicates(klass, teacher):
    page = preview(teacher, *PEOPLE)
    assert "To be added 3 To be changed 0" in text_of(page)
    assert "New sections: A, B" in text_of(page)
    assert listed(klass) == []
    assert [confirm(teacher, page).url for _click in range(2)] == [ROSTER, ROSTER]
    assert listed(klass) == PEOPLE
    assert "matches this file already" in text_of(preview(teacher, *PEOPLE))
    entries = map(str, klass.audit_entries.filter(action="roster_imported"))
    assert list(entries) == ["Imported a roster: 3 added, 0 changed, 0 dropped"]


@pytest.mark.parametrize(
    ("row", "after"),
    [
        (("00042", "Işıl Kaya", "isil@example.org", "C"), None),
        (("00042", "Işıl Çağlayan", "new@example.org", "A"), None),
        (("00043", "Işıl Çağlayan", "isil@example.org", "A"), None),
        (("42", "Işıl Çağlayan", "", ""), PEOPLE[0]),
        (("", "Işıl Çağlayan", "isil@example.org", ""), PEOPLE[0]),
    ],
)
def test_a_changed_row_keeps_its_enrolment(klass, teacher, isil, row, after):
    confirm(teacher, preview(teacher, row))
    isil.refresh_from_db()
    assert (as_person(isil), len(listed(klass))) == (after or row, 3)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("00042", "Can Ak", "can@example.org", "")], "Row 2: This row's number or address is"),
        ([("00042", "Işıl Çağlayan", "ayse@example.org", "")], "the rest is someone else's"),
        ([("00042", "Işıl", "", ""), ("", "Işıl", "isil@example.org", "")], "Row 3: Row 2 is"),
        ([("1", "<b>Can</b>", "<b>x", "")], "Row 2: “<b>x” is not an email address"),
    ],
)
def test_errors_stop_the_import(teacher, isil, rows, cause):
    page = preview(teacher, *rows)
    assert cause in text_of(page)
    assert 'name="confirm"' not in page.text


def test_namesakes_whose_numbers_lost_their_zeros_are_not_added_again(klass, teacher):
    people = [("00041", "Ali Ak"), ("00042", "Ali Ak"), ("00043", "Su"), ("00044", "Ece")]
    confirm(teacher, preview(teacher, *people))
    resaved = [("41", "Ali Ak"), ("42", "Ali Ak"), ("43", "Su Gül"), ("44", "Can Er")]
    confirm(teacher, preview(teacher, *resaved))
    assert [person[:2] for person in listed(klass)] == [
        ("00041", "Ali Ak"),
        ("00042", "Ali Ak"),
        ("00043", "Su Gül"),
        ("00044", "Ece"),
        ("44", "Can Er"),
    ]


def test_a_name_with_the_surname_first_is_the_same_person(klass, teacher):
    klass.enrolments.create(listed=True, name="Ak,Ali", email="ali@example.org")
    confirm(teacher, preview(teacher, ("00041", "Ali Ak")))
    assert listed(klass) == [("00041", "Ali Ak", "ali@example.org", "")]


@pytest.mark.parametrize("first", ["Can Er", "Ali Su"])
def test_a_number_that_only_counts_the_rows_hands_over_no_enrolment(klass, teacher, first):
    confirm(teacher, preview(teacher, ("1", "Ali Ak"), ("2", "Ali Su")))
    page = preview(teacher, ("1", first))
    assert "Row 2: This row's number or address is Ali Ak's" in text_of(page)


def test_a_section_is_known_without_its_case_or_zeros(klass, teacher):
    people = [("1", "Ali", "", "01"), ("2", "Can", "", "Lab C"), ("3", "Su", "", "Lab Ç")]
    confirm(teacher, preview(teacher, *people, ("4", "Ece", "", "lab c")))
    assert [section.name for section in klass.sections.all()] == ["01", "Lab C", "Lab Ç"]
    page = preview(teacher, ("1", "Ali", "", "1"), ("2", "Can", "", "LAB C"))
    assert "To be changed 0 Staying the same 2" in text_of(page)


def test_dropping_the_missing_is_opt_in_and_keeps_work(klass, teacher, learner, isil):
    sign_up_by(link_for(teacher, isil))
    isil.refresh_from_db()
    answered(isil, decoder.EXERCISE, 1)
    page = preview(teacher, *PEOPLE[1:])
    confirm(teacher, page)
    assert listed(klass) == PEOPLE
    confirm(teacher, page, drop_missing="on")
    assert list(klass.enrolments.filter(dropped=True)) == [isil]
    confirm(teacher, preview(teacher, *PEOPLE))
    assert listed(klass) == PEOPLE
    assert Submission.objects.get().learner == klass.enrolments.get(pk=isil.pk).user


def test_a_stale_or_broken_preview_changes_nothing(klass, teacher, isil):
    page = preview(teacher, *PEOPLE[1:])
    teacher.post(f"{ROSTER}new/", number="9", name="Late")
    assert "has changed since" in text_of(confirm(teacher, page, drop_missing="on"))
    assert confirm(teacher, page, people="x\0", drop_missing="on").url == IMPORT
    assert len(listed(klass)) == 4


def test_adding_and_editing_a_person_by_hand(klass, teacher, isil):
    new = f"{ROSTER}new/"
    assert "Işıl Çağlayan is on the roster" in text_of(teacher.post(new, number="00042", name="X"))
    assert "Give a number or" in text_of(teacher.post(new, name="X"))
    assert teacher.post(new, number="7", name="X\0").status_code == 200
    page = teacher.post(new, name="Can", email="CAN@example.org").url
    section = klass.sections.get(name="B").pk
    teacher.post(page, save="", number="7", name="Can Ak", email="can@example.org", section=section)
    assert listed(klass)[-1] == ("7", "Can Ak", "can@example.org", "B")
    teacher.post(page, drop="")
    assert listed(klass) == PEOPLE
    teacher.post(page, put_back="")
    assert [str(entry) for entry in klass.audit_entries.all()[:5]] == [
        "Put them back in the class",
        "Dropped them from the class",
        "Changed their details on the roster",
        "Moved them to the section B",
        "Added them to the roster",
    ]


def test_assistants_look_but_do_not_change(assistant, learner, isil):
    assert "isil@example.org" in text_of(assistant.get(page_of(isil)))
    for button in ("save", "drop", "put_back", "release", "merge"):
        assert assistant.post(page_of(isil), **{button: ""}).status_code == 403
    assert [assistant.get(path).status_code for path in (IMPORT, f"{ROSTER}new/")] == [403, 403]
    assert learner.post(page_of(isil), invite="").status_code == 404


def test_search_and_paging(teacher, isil):
    def names(query):
        return re.findall(r'roster/\d+/">([^<]+)', teacher.get(f"{ROSTER}?{query}").text)

    few = queries(teacher, ROSTER)
    assert names("q=ISIL+cag") == ["Işıl Çağlayan"]
    assert names(f"section={isil.section_id}") == ["Işıl Çağlayan", "Ayşe Gül Şen"]
    assert names("show=unlisted&q=%00&page=x") == ["learner"]
    confirm(teacher, preview(teacher, *((f"9{n:02}", f"P{n}", "", "A") for n in range(48))))
    assert names("page=2") == ["P46", "P47"]
    assert queries(teacher, ROSTER) == few
