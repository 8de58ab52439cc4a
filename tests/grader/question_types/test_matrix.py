import pytest

from tests.grader.questions import codes, grade, question, said

MATRIX = question("matrix", answer=[["1", "0"], ["1/3", "-inf"]])


@pytest.mark.parametrize(
    ("rows", "language", "score"),
    [
        ([["1,0", "−0"], ["0,333333", "-∞"]], "tr", 1),
        ([["2/2", "0e3"], ["1/3", "-np.inf"]], "en", 1),
        ([["1.000001", "0"], ["0.33", "inf"]], "en", 0.25),
        ([["2", "2"], ["2", "2"]], "en", 0),
    ],
)
def test_the_score_is_the_share_of_cells(rows, language, score):
    assert grade(MATRIX, rows, language).score == score


def test_the_authors_tolerance_holds_for_every_cell():
    asked = question("matrix", answer=[["1", "0.333"]], compare={"atol": "1e-2"})
    assert grade(asked, [["0.995", "0.34"]]).verdict == "correct"
    assert grade(asked, [["0.98", "0.34"]]).score == 0.5


def test_zero_does_not_pass_for_a_tiny_cell():
    assert grade(question("matrix", answer=[["1e-12", "1"]]), [["0", "1"]]).score == 0.5


def test_feedback_says_where_and_not_what():
    result = grade(MATRIX, [["1", "1/3"], ["0", "-inf"]])
    assert codes(result) == ["transposed", "values"]
    assert "2 of 4 cells. The first is in row 1, column 2" in said(result)


@pytest.mark.parametrize(
    "rows", [[], [["1", "0"]], [["1"], ["1"]], [[1, 0], [0, 0]], "1", [["1", ""], ["1", "1"]]]
)
def test_no_usable_answer(rows):
    assert grade(MATRIX, rows).verdict == "invalid"


def test_the_form_round_trip():
    assert MATRIX.present("en", "seed").typed == [["", ""], ["", ""]]
    answer = MATRIX.parse(MATRIX.read_form({"cell": ["1", "0", "1/3", "-inf"]}, "en"), "en")
    assert MATRIX.grade(answer, "en", None).verdict == "correct"
    assert MATRIX.present("en", "seed", answer).typed == [["1", "0"], ["1/3", "-inf"]]
