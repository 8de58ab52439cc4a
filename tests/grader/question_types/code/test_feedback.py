"""What is said of a wrong program when no known mistake fits."""

import numpy as np
import pytest

from kavra_grader.compare.output import Comparison
from kavra_grader.question_types.code.roundings import roundings
from kavra_grader.result import GradeResult
from tests.grader.questions import NUMPY, codes, grade, question, said

X = np.random.default_rng(0).random((2, 3))
PRINTS = question("code", solution="print([[1.0, 2.0], [3.0, 4.0]])")


def told(expected, got, decimals=()):
    compare = Comparison()
    feedback = compare.explain_output(
        compare.read(str(expected)), compare.read(str(got)), {*decimals}
    )
    return GradeResult.scored(0, feedback=feedback)


@pytest.mark.parametrize(
    ("expected", "got", "code", "parts"),
    [
        (X.shape, X, "shape", ["`.shape`"]),
        (X, X[0], "shape", ["`(2, 3)`", "`(3,)`"]),
        (X, X.T, "transposed", ["`(2, 3)`", "`(3, 2)`"]),
        (X[:, :2], X[:, :2].T, "transposed", []),
        (np.stack([X, X]), np.stack([X.T, X.T]), "transposed", ["`(2, 3, 2)`"]),
        (X, X.reshape(3, 2), "shape", []),
        ((3, 5), (3, 5, 1), "shape", ["`(3, 5)`", "`(3, 5, 1)`"]),
        ((2, 4), (4, 8), "values", ["`(2, 4)`", "`(4, 8)`"]),
        ([[1, 2], [3, 4]], [[1, 2], [7, 9]], "values", ["2", "4", "`[1, 1]`", "`4`", "`9`"]),
        (X, np.where(X < 0.1, np.nan, X), "nan", ["`[0, 2]`", "6"]),
        (3, 2.9999999999, "values", ["`2.9999999999`"]),
        ([True], [1], "values", ["`True`"]),
        ("a" * 200 + "b", "a" * 200 + "c", "text", ["ab'", "ac'"]),
        ("w 1 2", "w debug 1 2", "extra-output", ["`debug`"]),
        ("w 1 2", "1 2", "missing-output", ["`w`"]),
    ],
)
def test_a_difference_is_described_in_both_languages(expected, got, code, parts):
    result = told(expected, got)
    assert codes(result) == [code]
    assert said(result) != said(result, "tr")
    assert [
        part for part in parts if part not in said(result) or part not in said(result, "tr")
    ] == []


@pytest.mark.parametrize(
    ("expected", "got", "decimals", "factor"),
    [
        (X, X * 2, [], "2"),
        (X, -X, [], "-1"),
        (X, X / 3**0.5, [], "0.5774"),
        (X.round(3), (X * 8).round(3), [3], "8"),
        (X.round(2), (X / 2).round(2), [2], "0.5"),
        ([[1.0, -np.inf], [2.0, 3.0]], [[2.0, -np.inf], [4.0, 6.0]], [], "2"),
        (np.tri(2), np.tri(2) * 3, [], "3"),
    ],
)
def test_a_constant_factor(expected, got, decimals, factor):
    assert f"`{factor}` times" in said(told(expected, got, decimals))


@pytest.mark.parametrize(
    ("expected", "got"),
    [(X, X + 1), (X, X * 0), (X, X**2), (2.0, 4.0), ([1.0, 2.0], [1e-9, 5e-7]), ([0.0, 1], [1, 2])],
)
def test_no_false_factor(expected, got):
    assert "factor" not in codes(told(expected, got))


@pytest.mark.parametrize(
    ("expected", "got", "decimals", "advice"),
    [
        (X.round(3), X, [3], "to 3 decimal"),
        (X.round(3), X.round(2), [3], "to 3 decimal"),
        (X.round(2), X, [2, 3], "to 2 decimal"),
        ([np.nan, 0.123], [np.nan, 0.12345], [3], "to 3 decimal"),
        ([1, 3], [1.2, 2.75], [0], "whole numbers"),
        (X, X.round(3), [], "Keep all"),
    ],
)
def test_rounding(expected, got, decimals, advice):
    result = told(expected, got, decimals)
    assert codes(result)[0] == "rounding"
    assert advice in said(result)


@pytest.mark.parametrize(
    ("expected", "got", "decimals"),
    [
        (X.round(3), X + 0.002, [3]),
        (X.round(3), X.round(3) + 0.001, [3]),
        (X.round(3), X.round(0), [3]),
        ([0.5, 0.25], [0.5003, 0.25], []),
        ([1, 3], [1.0002, 3], [3]),
    ],
)
def test_no_false_claim_of_rounding(expected, got, decimals):
    assert "rounding" not in codes(told(expected, got, decimals))


def test_numbers_that_only_land_near_the_right_ones_are_not_called_right(context):
    asked = question(
        "code", solution="x = 0.512\nprint(round(x, 3))", vary={"x": "rng.random() + 1"}
    )
    assert codes(grade(asked, "x = 0.512\nprint(x + 1e-4 * x)", context=context)) == ["rounding"]
    assert codes(grade(asked, "x = 0.512\nprint(0.5)", context=context)) == ["values"]


@pytest.mark.parametrize(
    ("solution", "decimals"),
    [
        ("np.round(x, 3); y.round(2)", {2, 3}),
        ("D = 4\nnp.around(x, decimals=D)", {4}),
        ("round(x); x.round(); np.rint(x)", {0}),
        ("f'{x:>8.2f}'; np.set_printoptions(precision=5)", {2, 5}),
        ("background(x, 3)", set()),
    ],
)
def test_how_a_solution_rounds(solution, decimals):
    assert roundings(solution) == decimals


def test_the_result_carries_the_arrays_to_draw(context):
    result = grade(PRINTS, "print('w', [[1, 2], [float('nan'), 4]])", context=context)
    (pair,) = result.checks[0].arrays
    assert (pair.expected.shape, pair.expected.cells) == ((2, 2), (1, 2, 3, 4))
    assert (pair.actual.cells, pair.differing) == ((1, 2, "nan", 4), (2,))
    assert GradeResult.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize(
    ("line", "code", "parts"),
    [
        ("a + a.T", "broadcast", ["`(2, 3)`, `(3, 2)`"]),
        ("a / a.sum(1)", "broadcast", ["`(2, 3)`, `(2,)`"]),
        ("np.where(a.T > 0, a, 0)", "broadcast", ["`(3, 2)`, `(2, 3)`"]),
        ("a[0] = np.ones(4)", "broadcast", ["`(4,)`", "`(3,)`"]),
        ("b = a[0]; b += a", "broadcast", ["`(2, 3)`", "`(3,)`"]),
        ("np.ones((2, 3, 4)) @ np.ones((5, 4, 3))", "broadcast", ["`(2, 3, 4)`, `(5, 4, 3)`"]),
        ("a @ a", "matmul", ["`(2, 3) @ (2, 3)`"]),
        ("np.matmul(a.T, a.T)", "matmul", ["`(3, 2) @ (3, 2)`"]),
        ("a.dot(a)", "matmul", ["`(2, 3) @ (2, 3)`"]),
        ("a @ 2", "matmul", ["`*`"]),
        ("a.sum(axis=2)", "axis", ["`(2, 3)`"]),
        ("np.max(a, -3)", "axis", ["`(2, 3)`", "-3"]),
        ("a.reshape(4, 2)", "reshape", ["`(4, 2)`", "6"]),
        ("b = ‘x’", "character", ["U+2018"]),
        ('b = "x”', "character", ["U+201D"]),
        ("b = 3−1", "character", ["U+2212"]),
        ("b =\u00a01", "character", ["U+00A0"]),
        ("b\u200b = 1", "character", ["U+200B"]),
        ("input()", "input", []),
        ("import torch", "module", []),
        ("open('notes', 'w')", "refused", []),
    ],
)
def test_a_common_exception_gets_a_plain_sentence(context, line, code, parts):
    result = grade(PRINTS, f"{NUMPY}a = np.ones((2, 3))\n{line}", context=context)
    assert (result.verdict, result.line, codes(result)) == ("error", 3, [code, "exception"])
    for sentence in result.feedback[0].message.root.values():
        assert [part for part in parts if part not in sentence] == []


@pytest.mark.parametrize(
    ("printed", "swapped"), [("(5, 3)", True), ("(5, 4)", False), ("[5, 3]", False)]
)
def test_a_shape_the_other_way_round(context, printed, swapped):
    result = grade(question("code", solution="print((3, 5))"), f"print({printed})", context=context)
    assert ("the two sides have changed places" in said(result)) == swapped
