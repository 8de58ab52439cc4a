"""Labels and debug prints: which part of an output is graded."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kavra_grader.compare.output import Comparison
from kavra_grader.compare.size import size_of
from tests.grader.questions import NUMPY, codes, grade, question, said

LOOP = "for x in xs: print(x)"
MATRIX = "[[1. 2.]\n [3. 4.]]"


def same(expected, got, solution=None, **keys):
    compare = Comparison(**keys)
    compare = compare.for_solution(solution) if solution else compare
    wanted = compare.read(expected)
    given = compare.read(got, size_of(wanted))
    compare.output_arrays(wanted, given)
    assert compare.same(wanted, given) == (not compare.explain_output(wanted, given, set()))
    return compare.same(wanted, given)


RIGHT = [
    ("[1. 2.]", "Sonuç: [1. 2.]"),
    ("[1. 2.]", "half = [1. 2.] TL"),
    ("[1. 2.]", "prices / 2=array([1., 2.])"),
    ("[1. 2.]", "Fiyatlar (TL): [1. 2.] (2 ürün)"),
    ("[1. 2.]", "The 2 prices are [1. 2.]"),
    ("[1. 2.]", "[9. 9.]\nRow 2 [1. 2.]"),
    ("[1 2]", "2. satır: [1 2]"),
    ("7", "2. satırın toplamı 7"),
    ("7", "x[0, 1] = 7"),
    ("7", "3 + 4 = 7"),
    ("7", "The sum of 3 numbers is 7"),
    ("7", "Working...7"),
    ("7", "The total is 7."),
    ("0.5", "the mean of 3 rows is 0.5"),
    ("0.5\n0.7", "Step 1: 0.5\nStep 2: 0.7"),
    ("0.5\n0.7", "1) 0.5\n2) 0.7"),
    ("3\n4", "rows: 3, columns: 4"),
    ("1 0.5\n2 0.7", "step 1: 0.5\nstep 2: 0.7"),
    ("True", "Eşit mi? True"),
    ("{'a': 1}", "counts: {'a': 1}"),
    (MATRIX, f"Weights:\n{MATRIX}\n-----\ndone :)"),
    (MATRIX, f"[debug] start (\n[1. 2.]\n{MATRIX}\n(2, 2)\nfloat64\nNone"),
    ("[1. 2.]", "[2. 4.]\n[1. 2.]"),
    ("[1. 2.]", "[1. 2.]\n(2, 3)\n[ True False]\n5"),
    ("3\n4", "9\n3\n[1 2]\n4\n5 6"),
    ("3 4", "[1 2]\n3\n4"),
    ("3\n4", "9 9 9\n3 4\n[1]"),
    ("total 5", "start\ntotal 5\n[1 2]"),
    ("positive", "3\nchecking\npositive"),
    ("5", "7 " * 9000 + "\n5\n" + "[1. 2.] " * 9000),
    ("5", "loss 0.25\n" * 3000 + "5"),
]


@pytest.mark.parametrize(("expected", "got"), RIGHT, ids=range(len(RIGHT)))
def test_labels_and_debug_prints_are_ignored_unless_refused(expected, got):
    assert same(expected, got)
    assert not same(expected, got, extra="refuse")
    assert not same(expected, got, mode="exact")


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ("[1. 2.]", "Sonuç: [1. 3.]"),
        ("[1. 2.]", "[1. 2.]\n[2. 4.]"),
        ("[1. 2.]", "[2. 4.] [1. 2.]"),
        ("[1. 2.]", "a: [1. 2.] b: [2. 4.]"),
        ("[1. 2.]", "a: [2. 4.] b: [1. 2.]"),
        ("[3. 4.]", MATRIX),
        ("2", "Row 2: 5"),
        ("2", "a: 5 b: 2"),
        ("2", "5 2"),
        ("2", "two"),
        ("2", "1/2"),
        ("2", "5 or 2"),
        ("3\n4", "4\n3"),
        ("3\n4", "3\n4\n5"),
        ("1 2 3", "0\n1\n2\n3"),
        ("total 5", "5"),
        ("total 5", "sum 5"),
        ("total 5", "the total 5"),
        ("total 5", "total 5\nsum 5"),
        ("yes", "yes\nno"),
        ("prime", "prime\nnot prime"),
        ("{'a': 1}", "{'a': 1}\n{'a': 1, 'b': 2}"),
        ("", "0"),
        ("", "warning"),
    ],
)
def test_a_wrong_value_or_a_guess_does_not_pass(expected, got):
    assert not same(expected, got)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.lists(
        st.sampled_from(["{}", "x: {}", "{} {}", "{}. row: {}", "{} or {}", "[{}]", "done"]),
        max_size=5,
    ),
    st.sampled_from([None, LOOP]),
)
def test_of_many_guesses_at_most_one_is_right(lines, solution):
    text = "\n".join(lines).format(*range(10))
    assert sum(same(str(number), text, solution) for number in range(10)) <= 1


@pytest.mark.parametrize(
    ("expected", "got", "passes"),
    [
        ("3\n2\n1", "4\n3\n2\n1", False),
        ("3\n2\n1", "3\n2\n1\n0", False),
        ("1", "2\n1", False),
        ("1\n1 1", "1\n1 1\n1 2 1", False),
        ("[1]\n[1 1]", "[1]\n[1 1]\n[1 2 1]", False),
        ("3\n2\n1", "i: 4\ni: 3\ni: 2\ni: 1", False),
        ("3\n2\n1", "n = 3\n3\n2\n1\nLiftoff", True),
        ("3\n2\n1", "[3 2 1]\n3\n2\n1", True),
        ("3\n2\n1", "3 2 1", True),
    ],
)
def test_where_the_solution_prints_in_a_loop_the_count_matters(expected, got, passes):
    assert same(expected, got, LOOP) == passes


def test_joined_lines_count_as_a_loop():
    assert not same("1\n2", "0\n1\n2", "print(*xs, sep='\\n')")
    assert same("1\n2", "0\n1\n2", "print(a)\nprint(b)")


GIVEN = f"{NUMPY}x = np.array([[1.5, 2.0, 4.0], [3.0, 5.0, 9.0]])\n"
SUMS = question(
    "code",
    solution=f"{GIVEN}print(x.sum(axis=1))",
    vary={"x": "rng.normal(size=(4, 5))"},
    mistakes=[{"id": "columns", "replace": ["axis=1", "axis=0"], "say": "Sum the rows."}],
)


def test_feedback_says_which_print_was_graded(context):
    result = grade(SUMS, f"{GIVEN}print(x)\nprint('Sums:', x.sum(1))", context=context)
    assert (result.verdict, codes(result)) == ("correct", ["ignored-output"])
    assert "`Sums: [ 7.5 17. ]` (from line 3" in said(result)

    result = grade(SUMS, f"{GIVEN}print(x.sum(1))\nprint(2 * x.sum(1))", context=context)
    assert (result.verdict, codes(result)) == ("wrong", ["values", "factor", "extra-output"])
    assert "`[15. 34.]` (çıktının 2." in said(result, "tr")

    assert codes(grade(SUMS, f"{GIVEN}print('Sums:', x.sum(1))", context=context)) == []


def test_only_the_graded_print_names_a_mistake(context):
    labelled = f"{GIVEN}print(x.shape)\nprint('Sums:', x.sum(0))"
    assert grade(SUMS, labelled, context=context).mistake == "columns"
    ignored = f"{GIVEN}print(x.sum(0))\nprint(x.max(1))"
    assert grade(SUMS, ignored, context=context).mistake is None
