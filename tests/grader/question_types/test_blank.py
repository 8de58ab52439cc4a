import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kavra_grader.cleaning import clean
from tests.grader.questions import grade, question, said


def verdict(key, typed, language="en", where="text"):
    return grade(question("blank", **{where: "x ____"}, answers=[key]), [typed], language).verdict


@pytest.mark.parametrize(
    ("key", "typed", "language"),
    [
        ("ışık", "IŞIK", "tr"),
        ("IŞIK", "ışık", "tr"),
        ("ileri", "İLERİ", "tr"),
        ("İleri", "ileri", "tr-TR"),
        ("ileri", "I\u0307LERI\u0307", "tr"),
        ("ileri", "İLERİ".lower(), "tr"),
        ("attention", "ATTENTION", "tr"),
        ("attention", "ATTENTİON", "tr"),
        ("Input", "İNPUT", "tr"),
        ("attention ağırlığı", "ATTENTION AĞIRLIĞI", "tr"),
        ("embedding'ı", "EMBEDDING’I", "tr"),
        ("İstanbul", "istanbul", "en"),
        ("straße", "STRASSE", "de"),
        ("self attention", " Self \u00a0\tAttention\n", "en"),
        ("softmax", "\ufeffsoft\u00admax\u200d\u2060", "en"),
        ("-inf", "−inf", "en"),
        ("−inf", "-inf", "en"),
        ('"key"', "“key”", "en"),
        ("c\u0327", "c\u200b\u0327", "tr"),
        ("a.*", "A.*", "en"),
        (["one", "two"], "TWO", "en"),
    ],
)
def test_the_same_words(key, typed, language):
    assert verdict(key, typed, language) == "correct"


@pytest.mark.parametrize(
    ("key", "typed", "language"),
    [
        ("sınır", "sinir", "tr"),
        ("sinir", "sınır", "tr"),
        ("sınır", "SİNİR", "tr"),
        ("ışık", "isik", "tr"),
        ("ölçü", "olcu", "tr"),
        ("işik", "IŞIK", "tr"),
        ("a.*", "abc", "en"),
        ("self attention", "selfattention", "en"),
        ("010", "10", "en"),
        ("1.10", "1.1", "en"),
    ],
)
def test_other_words(key, typed, language):
    assert verdict(key, typed, language) == "wrong"


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [
        ("axis=-1", "axis = −1", "correct"),
        ("x['a']", "x[ “a” ]", "correct"),
        ("'ij,jk->ik'", '"ij, jk -> ik"', "correct"),
        ("k.T", "k . T", "correct"),
        ("k.T", "k.t", "wrong"),
        ("not x", "notx", "wrong"),
        ("' '.join", "''.join", "wrong"),
        ("'a'", "a", "wrong"),
        ("12", "1 2", "wrong"),
    ],
)
def test_code(key, typed, expected):
    assert verdict(key, typed, "tr", where="code") == expected


@pytest.mark.parametrize(
    ("key", "typed", "language", "expected"),
    [
        *[({"number": "0.25"}, t, "en", "correct") for t in (".25", "2.5E-1", " 1 / 4", "+0.250")],
        *[({"number": "-0.25"}, t, "tr", "correct") for t in ("−0,25", "-0.25", "-0,5/2")],
        *[
            ({"number": "0.25"}, typed, "en", "invalid")
            for typed in ("0,25", "1/0", "nan", "1e999", "1_0", "0x1", "25%", "1/2/2", "9" * 5000)
        ],
        *[({"number": "1234.5"}, t, "tr", "correct") for t in ("1.234,5", "1,234.5", "1 234,5")],
        *[({"number": "1234567"}, t, "en", "correct") for t in ("1,234,567", "1.234.567")],
        *[({"number": "12"}, t, "en", "invalid") for t in ("1 2", "1,2", "1,234,5", "0,012")],
        ({"number": "0.001"}, "1/1.000", "tr", "correct"),
        ({"number": "125"}, "0.125", "tr", "wrong"),
        ({"number": "1.234"}, "1 234", "tr", "wrong"),
        *[({"shape": [5120, 64]}, t, "tr", "correct") for t in ("(5,120, 64)", "5.120 x 64")],
        ({"shape": [5, 120, 64]}, "(5,120,64)", "tr", "correct"),
        ({"shape": [5120, 64]}, "(5, 120, 64)", "tr", "wrong"),
        *[("0.5", t, "tr", "correct") for t in ("0,5", ".5", "0.50")],
        *[("0.5", t, "tr", "wrong") for t in ("1/2", "0.55", "5")],
        *[("5120", t, "tr", "correct") for t in ("5.120", "5120,0")],
        ("512", "5120", "en", "wrong"),
        ({"number": "0.25"}, "inf", "en", "wrong"),
        ({"number": "-inf"}, "−∞", "en", "correct"),
        ({"number": "1/3"}, "0.333333", "en", "correct"),
        ({"number": "1000000"}, "1000001", "en", "wrong"),
        ({"number": "1000000"}, "1e6", "en", "correct"),
        ({"number": "1e-9"}, "0", "en", "wrong"),
        ({"number": "1e-9"}, "0.000000001", "en", "correct"),
        ({"number": "0.25", "atol": "0.01"}, "0.26", "en", "correct"),
        ({"number": "0.0001", "atol": "0.3"}, "0.3001", "en", "correct"),
        ({"number": "0.25", "atol": "0.01"}, "0.2601", "en", "wrong"),
        ({"number": "3", "atol": "0.5"}, "3.4", "en", "correct"),
        *[({"shape": [3, 5]}, t, "tr", "correct") for t in ("3,5", "[3 5]", "3 × 5", "(3, 5,)")],
        *[({"shape": [3, 5]}, t, "en", "wrong") for t in ("35", "(3, 5, 1)", "()")],
        *[({"shape": [3, 5]}, t, "en", "invalid") for t in ("3.5", "(3, 5", "three")],
        ({"shape": [3]}, "(3,)", "tr", "correct"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_numbers_and_shapes(key, typed, language, expected):
    assert verdict(key, typed, language) == expected


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("typed", ["5.120", "5,120"])
def test_either_reading_of_a_separator_counts_and_a_miss_costs_an_attempt(typed, language):
    for key, expected in (("5120", "correct"), ("5.12", "correct"), ("5210", "wrong")):
        assert verdict({"number": key}, typed, language) == expected
        assert grade(question("matrix", answer=[[key]]), [[typed]], language).verdict == expected


@pytest.mark.parametrize(
    ("code", "key", "right", "wrong"),
    [
        ("y = x ** ____", "0.5", [".5", "0.50", "5e-1", "(0.5)"], ["1/2", "0,5", "5", "0.5,"]),
        ("f(eps=____)", "1e-5", ["0.00001", "1E-05", "1.e-5"], ["1e-4", "0"]),
        ("x.sum(axis=____)", "1", ["(1)"], ["1.0", "01", "(1,)"]),
        ("n = ____", "10000", ["10_000"], ["10.000"]),
        ("y = ____ * 2", "(a + b)", ["((a + b))"], ["a + b"]),
        ("y = 2 + ____", "a * b", ["(a * b)"], ["a(* b)"]),
        ("np.zeros(____)", "(2, 3)", ["(2, 3,)"], ["2, 3"]),
        ("y = 1____", ".5", [".50"], ["0.5"]),
        ("x.shape  # ____", "(3,)", ["( 3, )"], ["3", "(3)", "anything"]),
        ("if x > ____:", "0.5", [".5"], ["5"]),
    ],
)
def test_code_counts_by_what_it_means_in_its_place(code, key, right, wrong):
    asked = question("blank", code=code, answers=[key])
    verdicts = {typed: grade(asked, [typed]).verdict for typed in (*right, *wrong)}
    assert verdicts == dict.fromkeys(right, "correct") | dict.fromkeys(wrong, "wrong")


THREE = question("blank", text="____ ____ ____", answers=["a", "b", {"number": "1"}])


def test_the_score_is_the_share_of_blanks_and_feedback_keeps_the_key():
    result = grade(THREE, ["a", "", "2"])
    assert (result.verdict, result.score) == ("partial", 1 / 3)
    assert said(result) == "Blank 2 is empty.\nBlank 3: `2` is not right."


def test_an_unusable_blank_is_named():
    assert said(grade(THREE, ["a", "b", "one"])).startswith("Blank 3: `one` is not a number")


@pytest.mark.parametrize("answer", [["a", "b"], ["", " ", "\u200b"], "a", ["a", "b", 1], None])
def test_no_usable_answer(answer):
    result = grade(THREE, answer)
    assert (result.verdict, result.score) == ("invalid", None)


def test_the_form_round_trip():
    answer = THREE.parse(THREE.read_form({"blank": ["A", "b", "1,0"]}, "tr"), "tr")
    assert THREE.grade(answer, "tr", None).verdict == "correct"
    assert THREE.present("tr", "seed", answer).typed == ["A", "b", "1,0"]
    assert THREE.present("tr", "seed").typed == ["", "", ""]


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("aceIİ\u0301\u0307\u0323\u0327\u0344\u1112\u1161\u11ab\u0f73\u212b"))
def test_cleaning_composes_as_nfc_does(text):
    assert clean(text) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ({"number": 0.25}, "-0.25", "sign"),
        ({"number": 0.25}, "25", "decimal mark"),
        ({"number": 0.25}, "4", "divide by which"),
        ({"number": 0.6667}, "0.66", "more digits"),
        ({"shape": [2, 3]}, "(3, 2)", "another order"),
        ({"shape": [2, 3]}, "(6,)", "how many axes"),
        ({"shape": [2, 3]}, "(2, 4)", "one of its sizes"),
        ("transpose", "transpos", "spelling"),
        ("transpose", "other", "another blank"),
        ({"number": 0.25}, "0.7", "`0.7` is not right.\n"),
    ],
)
def test_a_near_miss_is_told_how_it_misses(key, typed, words):
    asked = question("blank", text="____ ____", answers=[key, "other"])
    assert words in said(grade(asked, [typed, "no"]))
