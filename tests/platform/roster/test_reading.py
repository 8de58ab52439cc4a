import csv
import datetime
import json
import random
import unicodedata

import pytest
from click.testing import CliRunner
from django.utils import translation

from kavra_platform.cli.main import kavra
from kavra_platform.roster.reading.file import read_roster
from tests.platform.roster.files import HEADER, PEOPLE, as_csv, as_text, as_xlsx, stored, with_xml

ROWS = [HEADER, *PEOPLE]
CLEAN = as_text(ROWS)
TURKISH = as_text([["ÖĞRENCİ NO", "ADI SOYADI", "E-POSTA", "ŞUBE"], *PEOPLE], ";")
SPLIT = [(n, *name.rsplit(" ", 1), email, section) for n, name, email, section in PEOPLE]
NUMERIC = [HEADER, *((int(number), *rest) for number, *rest in PEOPLE)]
FORMULA = as_xlsx([HEADER, ("00042", "=X1", *PEOPLE[0][2:]), *PEOPLE[1:]])


def formatted(number_format):
    def change(book):
        for cell in book.active["A"]:
            cell.number_format = number_format

    return as_xlsx(NUMERIC, change=change)


def hide_last(book):
    book.worksheets[-1].sheet_state = "hidden"


SAME = {
    "turkish excel": TURKISH.encode("cp1254"),
    "bom and sep line": f"sep=;\r\n{TURKISH}".encode("utf-8-sig"),
    "unicode text": as_text(ROWS, "\t").encode("utf-16"),
    "old mac": unicodedata.normalize("NFD", CLEAN.replace("\r\n", "\r")).encode(),
    "title": f'"Liste, 2026";;\nŞube;A;Ad;Güz\n\n{TURKISH};;;\n'.encode(),
    "split names": as_text([["No", "Ad", "Soyad", "e-posta", "şube"], *SPLIT]).encode(),
    "surname": as_text([["ID", "Name", "Surname", "EMAİL", "Sectıon"], *SPLIT]).encode(),
    "counter and extras": as_text(
        [["No", "Öğrenci No", *HEADER[1:], "Bölüm"], *([n, *p, "x"] for n, p in enumerate(PEOPLE))]
    ).encode(),
    "kept as text": CLEAN.replace("00042", '="00042"').replace("00107", "'00107").encode(),
    "spaces": CLEAN.replace(",", " ,\u00a0").replace("isil@", "\u200bISIL@").encode(),
    "page break and repeat": as_text([*ROWS[:2], *ROWS]).encode(),
    "totals": as_csv(*PEOPLE, ["Toplam: 3"], ["Toplam", "3 öğrenci"], ["25.12.2026", "Sayfa 1"]),
    "xlsx": as_xlsx([["Liste"], [], *([None, *row] for row in ROWS)]),
    "not compressed": stored(as_xlsx(ROWS)),
    "padded numbers": formatted("00000"),
    "cover and hidden sheet": as_xlsx([["Kapak"]], ROWS, ROWS[:2], change=hide_last),
    "wrong dimension": with_xml(as_xlsx(ROWS), b'ref="A1:D4"', b'ref="A1:B2"'),
    "computed formula": with_xml(
        FORMULA, b"><f>X1</f><v />", ' t="str"><f>X1</f><v>Işıl Çağlayan</v>'.encode()
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_gives_the_same_people_as_the_clean_one(name):
    roster = read_roster(SAME[name])
    assert (roster.errors, list(roster.people.values())) == ([], PEOPLE)


def edited(old, new):
    return CLEAN.replace(old, new).encode()


REFUSED = [
    (b"", None, "empty"),
    (as_csv(), None, "nobody"),
    (as_text(PEOPLE).encode(), None, "No header"),
    (edited("name", "who"), 1, "no column for names"),
    (edited("section", "E-posta"), 1, "mean the same"),
    (edited("email", "contact"), 1, "“contact” is not known"),
    ("No,Kayıt No,Ad\n1,00042,Ali\n2,00107,Can".encode(), 1, "“Kayıt No” is not known"),
    (edited("00107", "00042"), 3, "row 2 has it too"),
    (edited("ayse@", "ISIL@"), 4, "row 2 has it too"),
    (edited("isil@", "ısıl@"), 2, "not an email"),
    (edited("Ayşe Gül Şen", "Şen, Ayşe"), 4, "more cells"),
    (edited("Ayşe Gül Şen,", ""), 4, "slipped"),
    (edited("Ayşe Gül Şen", "Ay?e"), 4, "encoding"),
    (edited("Ayşe Gül Şen", "x" * 151), 4, "150 characters"),
    (edited("Ayşe Gül Şen", "#N/A"), 4, "spreadsheet's error"),
    (edited("İbrahim", '"İbrahim'), 3, "quotation"),
    (edited("20231003", "2.02E+07"), 4, "rewritten"),
    (as_csv(*PEOPLE, ["Hazırlayan", "Bir Hoca"]), 5, "a note"),
    (as_xlsx([HEADER[:2], PEOPLE[0][:3]]), 1, "column C is not known"),
    (edited("Gül", "\0"), None, "encoding"),
    (as_csv(PEOPLE[0]) + "7,Gül,,A".encode("cp1254"), 2, "encoding"),
    (as_csv(*PEOPLE, ["00043"]), 5, "no name"),
    (b"<html><body>Sign in first</body></html>", None, "no table"),
    (as_text([PEOPLE[0], HEADER, *PEOPLE[1:]]).encode(), 1, "above the header"),
    (edited("section", "Lab Şubesi"), 1, "Call it “section”"),
    (b"No,Ad,Soyad (yeni)\n7,Ali,Ak", 1, "Call it “surname”"),
    (CLEAN.replace("Işıl", '"Işıl').replace("İbr", '"İbr').encode(), 2, "quotation"),
    (as_csv(("", "Ali", "", "A")), 2, "neither a number"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", None, "old .xls"),
    (as_xlsx(ROWS)[:-200], None, "damaged"),
    (as_xlsx(ROWS, ROWS[:2]), None, "“Sheet”, “Şube 1”"),
    (FORMULA, 2, "formula"),
    (as_xlsx([HEADER, (*PEOPLE[0][:3], datetime.date(2026, 1, 2))]), 2, "date"),
    (as_xlsx([HEADER, (1234567890123456789, *PEOPLE[0][1:])]), 2, "rounded"),
    (formatted('"B"00000'), 2, "special format"),
]


@pytest.mark.parametrize(("data", "row", "cause"), REFUSED, ids=[case[2] for case in REFUSED])
def test_an_unreadable_file_gets_a_message_with_the_cause(data, row, cause):
    error = read_roster(data).errors[0]
    assert cause in error.text
    with translation.override("tr"):
        assert read_roster(data).errors[0].text != error.text
    assert error.row == row


def test_limits():
    def refusal(data):
        return read_roster(data).errors[0].text

    full = b"number,name\n" + b"".join(b"%d,A\n" % n for n in range(20_000))
    assert len(read_roster(full).people) == 20_000
    assert "20,000 rows" in refusal(full + b"x,A")
    assert "10 MB" in refusal(b"x" * (10 * 2**20 + 1))
    bomb = with_xml(as_xlsx(ROWS), b"<sheetData>", b"<sheetData>" + b" " * 51 * 2**20)
    assert "50 MB" in refusal(bomb)


def test_a_number_or_an_address_is_enough_and_empty_cells_are_reported():
    roster = read_roster(b"no,name,email,year\n7,Ali,,2\n,Can,c@example.org,2")
    assert roster.people == {2: ("7", "Ali", "", ""), 3: ("", "Can", "c@example.org", "")}
    assert [note.text for note in roster.notes] == [
        "Columns not read: “year”.",
        "“no” is empty in these rows: 3",
        "“email” is empty in these rows: 2",
    ]


def test_a_dash_is_an_empty_cell():
    roster = read_roster(as_csv(("-", "Ali", "a@example.org", "–"), ("7", "Can", "--", "A")))
    assert roster.people == {2: ("", "Ali", "a@example.org", ""), 3: ("7", "Can", "", "A")}


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (b"No,Ad Soyad,,E-posta\n7,Ali,Ak,a@example.org", "Columns not read: C."),
        (as_xlsx([["No", "Ad Soyad"], ["7", "Ali", "Ak"]]), "Columns not read: C."),
        (edited("Işıl", "Iþýl"), "“Iþýl Çağlayan” may be in a wrong encoding"),
        (edited("20231003", "20.231.003"), "“20.231.003” may have been rewritten"),
    ],
    ids=["no header", "past the header", "western letters", "grouped digits"],
)
def test_what_may_be_lost_or_misread_gets_a_warning(data, note):
    roster = read_roster(data)
    (told,) = roster.notes
    assert (roster.errors, told.text[: len(note)]) == ([], note)


def test_any_mix_of_formatting_gives_the_same_people():
    rng = random.Random(8)
    names = [
        "Işıl Çağ",
        "İ. Öz",
        "Sean O'Neil, Jr.",
        'Ali "Can" Şen',
        "Gül; Su",
        "=1+1",
        "No",
        "Zoë",
    ]
    for _ in range(200):
        people = [
            (f"{n:0{rng.randint(1, 6)}}", rng.choice(names), f"p{n}@example.org", rng.choice("1Ç"))
            for n in rng.sample(range(999), rng.randint(1, 6))
        ]
        header = rng.choice([HEADER, ["Öğrenci No", "Ad Soyad", "E-posta", "Şube"]])
        header = [rng.choice([str.upper, str.lower, str])(title) for title in header]
        order, rows = rng.sample(range(4), 4), [["Liste; güz, 2026"]] * rng.randint(0, 2)
        for row in [header, *people]:
            rows += [[row[at] for at in order], *[rng.choice([[], [""] * 4])] * rng.randint(0, 1)]
        delimiter, quoting = rng.choice(",;\t"), rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        text = rng.choice(["", f"sep={delimiter}\r\n"]) + as_text(rows, delimiter, quoting=quoting)
        roster = read_roster(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1254"])))
        assert (roster.errors, list(roster.people.values())) == ([], people), text


def test_damage_never_raises():
    rng = random.Random(8)
    for data in [*SAME.values()] * 8:
        damaged = bytearray(data)
        damaged[rng.randrange(len(data))] = rng.choice(b'\0\n",;\xff\x81')
        roster = read_roster(bytes(damaged))
        assert roster.people or roster.errors


def check(data, *options):
    return CliRunner().invoke(kavra, ["roster", "check", "-", *options], input=data)


def test_the_command_lists_people():
    listed = json.loads(check(SAME["turkish excel"], "--json").stdout)
    assert listed == [dict(zip(HEADER, person, strict=True)) for person in PEOPLE]
    assert "00042     Işıl Çağlayan   isil@example.org     A\n" in check(SAME["xlsx"]).stdout


def test_the_command_says_what_to_do_about_unknown_columns():
    done = check(b"Matrikel,Person\n00042,Ali Ak")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "should name the columns" in done.stderr
    assert "import page also lets you say which column is which" in done.stderr


def test_the_command_gives_errors_by_row():
    done = check(edited("isil@", "isil"), "--json", "--language", "tr")
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr.endswith(":2: error: “isilexample.org” bir e-posta adresi değil.\n")
