"""The comparison of values: the default tolerance, `up_to` and `types`."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from kavra_grader.compare.grid import normalise
from kavra_grader.compare.output import Comparison
from kavra_grader.text import Text
from tests.grader.compare.test_prints import LOOP
from tests.grader.compare.test_prints import same as same_output
from tests.grader.questions import NUMPY, codes, grade, question, said

RNG = np.random.default_rng(0)
X, W = (RNG.normal(size=shape).astype(np.float32) for shape in ((32, 256), (256, 32)))
V = RNG.normal(size=(3, 3))
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def told(expected, got, **keys):
    compare, pair = Comparison(**keys), (normalise(expected), normalise(got))
    feedback = compare.explain_value(*pair, Text.untranslated("Test"), set())
    compare.value_arrays(*pair)
    assert compare.same(*pair) == (not feedback)
    return " ".join(f"{item.code}: {item.message.get('en')}" for item in feedback)


def same(expected, got, **keys):
    return not told(expected, got, **keys)


def one_by_one(x, w):
    return sum(np.outer(x[:, k], w[k]) for k in range(len(w)))


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_the_tolerance_follows_the_solutions_dtype(dtype):
    x, w = X.astype(dtype), W.astype(dtype)
    other_order = one_by_one(x.astype(np.float32), w.astype(np.float32))
    assert same(x @ w, other_order)
    assert same({"y": [x @ w]}, {"y": [list(other_order)]})
    assert not same(x @ w, x[:, :-1] @ w[:-1])
    assert not same(x @ w, other_order * 1.02)
    assert not same(x @ w, other_order, atol=1e-7, rtol=1e-7)


def test_single_narrow_numbers_keep_their_precision():
    assert same(np.float32(100), 100.005)
    assert same([np.float16(0.1), np.float16(3)], [0.1, 3])
    assert not same(100.0, np.float32(100.005))


def test_a_mask_does_not_widen_the_tolerance():
    scores = np.array([[0.5, -1e9, -1e9, -1e9], [0.25, -1e9, -1e9, -1e9]], np.float32)
    assert not same(scores, scores + np.float32(0.01))


def test_printed_numbers_follow_a_dtype_that_the_solution_names():
    expected, got = str(X @ W[:, :30]), str(one_by_one(X, W[:, :30]))
    assert same_output(expected, got, "x = x.astype(np.float32)\nprint(x @ w)")
    assert not same_output(expected, got, "print(x @ w)")
    assert not same_output("12.345678901234", "12.3461", "np.float32\nprint(y)")


@pytest.mark.parametrize(
    ("expected", "got", "passes"),
    [
        (1.2e-7, 0, False),
        (1e-9, 1e-8, False),
        (np.finfo(np.float32).eps, 0.0, False),
        (np.finfo(np.float32).eps, 2.0**-23, True),
        ([1e-8, 3e-8], [0, 0], False),
        ((1e-8, 0.5), (0, 0.5), False),
        (1.23456e-7, 1.2346e-7, True),
        (2e-16, 0, True),
        (3e-13, -1e-14, True),
        (np.float32(3e-8), 0, True),
        (0.0, 1e-7, True),
        ([1e-9, 1.0], [0, 1], True),
    ],
)
def test_atol_shrinks_for_a_tiny_value_but_not_for_noise(expected, got, passes):
    assert same(expected, got) == passes
    assert same(expected, got, atol=1e-6)


@pytest.mark.parametrize(
    ("up_to", "expected", "got"),
    [
        ("order", [(0, 1), (0, 2), (1, 2)], [[1, 2], [0, 1], [0, 2]]),
        ("order", V, list(V[::-1] + 1e-8)),
        ("order", [1.0, np.nan, -np.inf], [-np.inf, 1, np.nan]),
        ("order", ["a", ("b", 1.0), None, [1], {"k": 2}], [{"k": 2}, [1], None, "a", ["b", 1]]),
        ("order", {"even": [0, 2], "odd": [1, 3]}, {"odd": [3, 1], "even": [2, 0]}),
        ("order", [np.ones(2), np.zeros(2)], np.array([[0, 0], [1, 1]])),
        ("sign", V, V * [1, -1, -1]),
        ("sign", V[0], (-V[0]).tolist()),
        ("sign", np.stack([V, V]), np.stack([V * [1, -1, 1], -V])),
        ("sign", (V[0], V), (V[0], -V)),
        ("labels", [0, 1, 0, 2], [2, 0, 2, 1]),
        ("labels", np.array([0, 1, 0]), np.array([True, False, True])),
        ("labels", [0, 1, 0], ["low", "high", "low"]),
        ("labels", ["a", "b", "a"], [7.0, -1.0, 7.0]),
        ("labels", {"a": 0, "b": 1, "c": 0}, {"b": 0, "a": 1, "c": 1}),
        ("labels", (np.array([0, 1]), 0.5), ([1, 0], 0.5)),
    ],
)
def test_up_to_accepts_an_equivalent_value(up_to, expected, got):
    assert same(expected, got, up_to=up_to)
    assert not same(expected, got)


@pytest.mark.parametrize(
    ("up_to", "expected", "got"),
    [
        ("order", [1, 1, 2], [1, 2, 2]),
        ("order", [1, 2], [2, 1, 1]),
        ("order", [(0, 1), (2, 3)], [(1, 0), (2, 3)]),
        ("order", [[1, 2], [3, 4]], [[1, 4], [3, 2]]),
        ("order", ["a", "b"], ["a", "a"]),
        ("order", "ab", "ba"),
        ("order", [1, 0], [False, True]),
        ("order", V, None),
        ("sign", V, V * [[1], [-1], [1]]),
        ("sign", V, np.abs(V)),
        ("sign", V, V[:, ::-1]),
        ("sign", V, 0 * V),
        ("sign", (V[0], V), (-V[0], V)),
        ("labels", [0, 1, 0], [0, 0, 0]),
        ("labels", [0, 1, 0], [0, 1, 2]),
        ("labels", [0, 1, 0], [1, 0, 0]),
        ("labels", [0, 1, 0], [0, 1e-9, 2e-9]),
        ("labels", [0, 1, 0], [np.nan, 1, np.nan]),
        ("labels", [0, 1, 0], [[1], [0], [1]]),
        ("labels", [0, 1, 0], "aba"),
        ("labels", {"a": 0, "b": 1}, {"a": 1, "b": 1}),
        ("labels", ["a", "b", "c"], ["a", "a", "c"]),
    ],
)
def test_up_to_refuses_any_other(up_to, expected, got):
    assert not same(expected, got, up_to=up_to)


@seeded
@given(arrays.arrays(int, (12, 2), elements=st.integers(0, 3)), st.integers(0, 99), st.booleans())
def test_rows_are_paired_even_where_their_tolerances_overlap(rows, seed, ragged):
    rng = np.random.default_rng(seed)
    expected, got = rows / 10, rng.permutation(rows / 10 + rng.uniform(-0.09, 0.09, rows.shape))
    wrong = got.copy()
    wrong[0, 0] = 1
    if ragged:
        expected, got, wrong = ([*each, "end"] for each in (expected, got, wrong))
    assert same(expected, got, up_to="order", atol=0.1)
    assert not same(expected, wrong, up_to="order", atol=0.1)


def test_feedback_points_at_the_entry_that_has_no_partner():
    text = told([1, 2, 3, 4], [4, 9, 2, 3], up_to="order")
    assert "1 of 4 cells. The largest difference is at `[1]`: expected `1`, but got `9`" in text
    assert "up-to: " in text
    assert "at `[4]`: expected `7`, but got `5`" in told(
        [0, 0, 1, 1, 1], [5, 5, 7, 7, 5], up_to="labels"
    )
    assert "1 of 3 cells" in told([3.0, 2, 1], [-3, -2, 1], up_to="sign")


@pytest.mark.parametrize(
    ("up_to", "expected", "right", "wrong"),
    [
        ("order", "[1 2 3]", "Found: [3 1 2]", "[3 1 1]"),
        ("order", "0 1\n2 3", "2 3\n0 1", "1 0\n2 3"),
        ("order", "cat 1\ndog 2", "dog 2\ncat 1", "dog 1\ncat 2"),
        ("order", "1\n2 3", "2 3\n1", "2\n1 3"),
        ("sign", "[0.6 -0.8]", "[-0.6 0.8]", "[0.6 0.8]"),
        ("labels", "0\n1\n0", "1\n0\n1", "1\n1\n1"),
    ],
)
def test_up_to_holds_for_printed_output(up_to, expected, right, wrong):
    assert same_output(expected, right, LOOP, up_to=up_to)
    assert not same_output(expected, wrong, LOOP, up_to=up_to)


@pytest.mark.parametrize(
    ("expected", "got", "words"),
    [
        ([1, 2], (1, 2), "should be a list, but yours is a tuple"),
        ([1, 2], np.array([1, 2]), "should be a list, but yours is a numpy array"),
        (np.ones((1, 2)), [np.ones(2)], "should be a numpy array"),
        ([(1, 2)], [[1, 2]], "`[0]`: this should be a tuple"),
        ({"a": ["x"]}, {"a": ("x",)}, "`['a']`: this should be a list"),
        ([], (), "should be a list"),
    ],
)
def test_strict_types_tell_containers_apart(expected, got, words):
    assert same(expected, got)
    assert same(expected, expected, types="strict")
    assert words in told(expected, got, types="strict")


def test_strict_types_go_with_numpy_numbers_and_any_order():
    assert same([1, 2.0], [np.int64(1), 2], types="strict")
    assert same([(0, 1), [2]], [[2], (0, 1)], types="strict", up_to="order")
    assert not same([(0, 1), (2, 3)], [(2, 3), [0, 1]], types="strict", up_to="order")


def test_a_tests_keys_are_laid_over_the_questions():
    merged = Comparison(atol=0.5, up_to="sign").merged(Comparison(up_to="order"))
    assert (merged.atol, merged.up_to) == (0.5, "order")


def test_a_mistake_is_named_whatever_its_signs(context):
    solution = f"{NUMPY}def axes(x): return np.linalg.eigh(np.cov(x.T))[1][:, ::-1]"
    asked = question(
        "code",
        solution=solution,
        compare={"up_to": "sign"},
        tests=[{"name": "t", "setup": "x = rng.normal(size=(9, 3))", "call": "axes(x)"}],
        mistakes=[{"id": "weakest-first", "replace": ["[:, ::-1]", ""], "say": "Reverse them."}],
    )
    assert grade(asked, f"{solution} * [1, -1, 1]", context=context).verdict == "correct"
    result = grade(asked, solution.replace("[:, ::-1]", " * [-1, 1, -1]"), context=context)
    assert result.mistake == "weakest-first"
    assert "up-to" in codes(result)
    assert "işareti önemli değil" in said(result, "tr")
