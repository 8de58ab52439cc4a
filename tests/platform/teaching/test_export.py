import io
import re
import tracemalloc
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from kavra_platform.classes.models import Enrolment
from kavra_platform.cli.main import kavra
from kavra_platform.teaching.export.cells import excel_text, safe_text
from kavra_platform.teaching.export.tables import Table
from kavra_platform.teaching.export.workbook import as_xlsx
from tests.platform.conftest import Person, answered, assign, enrol

DUE = datetime(2026, 3, 1, 20, 59, tzinfo=UTC)
EARLY, LATE = DUE.replace(hour=1), DUE.replace(day=2)
QUESTION = "{id: %s, type: blank, prompt: P, text: ____, answers: [a], points: %s}"


@pytest.fixture
def graded_class(klass, sync, learner):
    """Two assignments: `one` has questions of 1 and 2.5 points, and `two` one of 1 point."""
    sync(one=f"{QUESTION % ('a', 1)}, {QUESTION % ('b', 2.5)}", two=QUESTION % ("c", 1))
    klass.course = type(klass.course).objects.get(slug="c")
    klass.save()
    assign(klass, "one", due_at=DUE, late_until=DUE.replace(day=5))
    assign(klass, "two")
    section = klass.sections.create(name="Ş")
    klass.enrolments.update(name="Işıl Öğüt", section=section)
    answered(learner, "a", 1, EARLY)
    answered(learner, "b", 1, LATE)
    other = enrol(klass, Person("other"), number="7")
    answered(other, "c", 0)
    klass.enrolments.create(number="8", name="Dropped", dropped=True)
    return klass


def body(person, query, **headers):
    response = person.get(f"/classes/fall/gradebook/export/?{query}", **headers)
    return b"".join(response.streaming_content)


def lines(person, query, **headers):
    return body(person, f"format=csv&{query}", **headers).decode().split("\r\n")[:-1]


def sheet(person, query=""):
    return load_workbook(io.BytesIO(body(person, f"format=xlsx&{query}"))).active


def test_export_starts_on_the_section_that_the_gradebook_shows(graded_class, assistant):
    section = graded_class.sections.get().pk
    book = assistant.get(f"/classes/fall/gradebook/?section={section}").text
    form = assistant.get(re.search(r'href="([^"]*/export/[^"]*)"', book)[1]).text
    assert f'<option value="{section}" selected>' in form


def test_wide_csv_has_the_gradebooks_totals_and_leaves_unattempted_cells_empty(
    graded_class, assistant
):
    assert lines(assistant, "") == [
        "\ufeffStudent number,Name,Email,Section,T [one] (3.5),T [two] (1),Total (4.5)",
        '"=""00042""",Işıl Öğüt,learner@example.org,Ş,2.25,,2.25',
        "7,other,other@example.org,,,0,0",
    ]


def test_csv_separators_follow_the_users_language_unless_chosen(graded_class, teacher):
    row = lines(teacher, "", accept_language="tr")[1]
    assert row == '"=""00042""";Işıl Öğüt;learner@example.org;Ş;2,25;;2,25'
    row = lines(teacher, "dialect=plain", accept_language="tr")[1]
    assert row == "00042,Işıl Öğüt,learner@example.org,Ş,2.25,,2.25"
    assert (
        'value="tr" selected'
        in teacher.get("/classes/fall/gradebook/export/", accept_language="tr").text
    )


def test_long_rows_keep_their_language_and_zone_after_the_view(graded_class, teacher, learner):
    learner.enrolment.overrides.create(
        question=graded_class.course.questions.get(slug="a"), score=0.5, reason="-np.inf"
    )
    query = f"format=csv&layout=long&section={graded_class.sections.get().pk}"
    response = teacher.get(f"/classes/fall/gradebook/export/?{query}", accept_language="tr")
    teacher.get("/classes/", accept_language="en")
    rows = b"".join(response.streaming_content).decode().splitlines()[1:]
    assert [row.split(";")[5:] for row in rows] == [
        ["2026-03-01 23:59", "a", "0,5", "1", "1", "Elle verildi", "'-np.inf"],
        ["2026-03-01 23:59", "b", "1,25", "2,5", "1", "Geç", ""],
        ["", "c", "", "1", "0", "Denenmedi", ""],
    ]


def test_xlsx_has_numbers_as_numbers_and_dates_as_dates(graded_class, teacher):
    assert list(sheet(teacher).values)[1:] == [
        ("00042", "Işıl Öğüt", "learner@example.org", "Ş", 2.25, None, 2.25),
        ("7", "other", "other@example.org", None, None, 0, 0),
    ]
    row = list(sheet(teacher, "layout=long").values)[2]
    assert row[5:11] == (datetime(2026, 3, 1, 23, 59), "b", 1.25, 2.5, 1, "Late")


def test_any_text_stays_text_in_xlsx(klass, teacher):
    names = ["=1+1", "-np.inf", "#N/A", "<&>]]>", " a\nb ", "<r>a</r>", "{=1}", "https://a.example"]
    for number, name in enumerate([*names, "a\x07b\uffff", "a\r\nb"], 1):
        klass.enrolments.create(number=str(100 + number), name=name)
    found = sheet(teacher)
    cells = found["B"][2:]
    assert [cell.value for cell in cells] == [*names, "a�b�", "a\nb"]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert (found["B1"].value, found["B1"].font.b, cells[0].font.b) == ("Name", True, False)


@pytest.mark.parametrize(
    ("text", "safe", "for_excel"),
    [
        ("=1+1", "'=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)", "' @SUM(A1)"),
        ("\t1", "'\t1", "'\t1"),
        ("00042", "00042", '="00042"'),
        ("1-2", "1-2", '="1-2"'),
        ("123456789012", "123456789012", '="123456789012"'),
        ("3 Mar", "3 Mar", '="3 Mar"'),
        ("Şubat-26", "Şubat-26", '="Şubat-26"'),
        ("1 A", "1 A", '="1 A"'),
        ("true", "true", '="true"'),
        ("#N/A", "#N/A", '="#N/A"'),
        ("$5", "$5", '="$5"'),
        ("Mark 2", "Mark 2", "Mark 2"),
        ("42@example.org", "42@example.org", "42@example.org"),
        ("20261234", "20261234", "20261234"),
        ('0"&A1&"', '0"&A1&"', '0"&A1&"'),
        ("", "", ""),
    ],
)
def test_csv_text(text, safe, for_excel):
    assert (safe_text(text), excel_text(text)) == (safe, for_excel)


@pytest.mark.parametrize("query", ["format=pdf", "format=csv&section=0", "format=csv&dialect=%00"])
def test_a_bad_choice_is_named(klass, teacher, query):
    response = teacher.get(f"/classes/fall/gradebook/export/?{query}")
    assert (response.status_code, "Select a valid choice" in response.text) == (400, True)


def test_too_many_rows_for_a_sheet(graded_class, teacher, monkeypatch):
    monkeypatch.setattr("kavra_platform.teaching.export.workbook.MAX_ROWS", 5)
    response = teacher.get("/classes/fall/gradebook/export/?format=xlsx&layout=long")
    assert "more rows than a sheet can hold" in response.text


def test_rows_do_not_gather_in_memory_or_cost_queries(klass, teacher):
    def cost(more):
        Enrolment.objects.bulk_create(Enrolment(klass=klass, name="x" * 150) for _ in range(more))
        with CaptureQueriesContext(connection) as captured:
            tracemalloc.start()
            response = teacher.get("/classes/fall/gradebook/export/?format=csv&layout=long")
            sum(map(len, response.streaming_content))
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return len(captured), peak

    assign(klass)
    cost(0)
    (few_queries, few), (many_queries, many) = cost(30), cost(100)
    assert few_queries == many_queries
    # Only the enrolments are held. Their thousand rows would be over 200 KB even as bare text.
    assert many - few < 150_000


def test_a_workbooks_rows_do_not_gather_in_memory():
    def peak(length):
        rows = ([f"{number:0100}", 0.5] for number in range(length))
        tracemalloc.start()
        as_xlsx(Table(["A", "B"], length, rows)).close()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(5000) - peak(1000) < 200_000


def test_the_command(graded_class, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr("kavra_platform.web.server.migrate", lambda: None)
    monkeypatch.setattr("django.setup", lambda: None)
    run = CliRunner().invoke
    assert run(kavra, ["export", "fall"]).stdout.splitlines()[1:] == [
        "00042,Işıl Öğüt,learner@example.org,Ş,2.25,,2.25",
        "7,other,other@example.org,,,0,0",
    ]
    assert (
        run(kavra, ["export", "fall", "--long", "--excel", "tr"]).stdout.count(";Denenmedi;") == 3
    )
    missing = run(kavra, ["export", "spring"])
    assert (missing.exit_code, missing.stdout) == (1, "")
    assert "There is no class `spring`. Classes: fall." in missing.stderr
