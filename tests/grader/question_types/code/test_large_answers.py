"""What is read, compared and kept of an answer is bounded by the size of what is expected."""

import json
import sys

import pytest

from kavra_grader.result import shortened
from tests.grader.questions import NUMPY, codes, grade, question, said

# An ordinary wrong answer takes 4,000 calls, and its result 3,000 bytes.
MAX_CALLS, MAX_STORED = 80_000, 25_000
SHARES = question(
    "code",
    solution="def shares(x): return x / x.sum(axis=-1, keepdims=True)",
    tests=[
        {"name": "t", "setup": f"x = rng.random({shape})", "call": "shares(x)", "hidden": hidden}
        for shape, hidden in (((2, 2), False), ((2, 3), False), ((6, 4), True))
    ],
)
PRINTS = {
    mode: question(
        "code",
        solution="a = 1\nprint([a, 2])",
        vary={"a": "rng.integers(99)"},
        compare={"mode": mode},
    )
    for mode in ("values", "exact")
}
RETURNED = [
    "[[1, 2], [3]] * 19000",
    "[[1, 2], [3]] * 70",
    "[np.ones(1)] * 9000",
    "{n: [n] for n in range(5000)}",
    "set(range(5000))",
    "np.ones((700, 700))",
    "np.ones((64, 64)) / 3",
    "np.ones((10**6, 0))",
    "'😀' * 10**4",
    "'x' * 10**6",
    "1 << 10**6",
    "exec('raise ValueError(chr(128512) * 9000)')",
]
PRINTED = [
    "print('[[1,2],[3]]' * 5000)",
    "print('1 ' * 30000)",
    "print('x\\n' * 30000)",
    "print('(' * 60000)",
    "print('\\1' * 60000)",
    "import sys; sys.stderr.write('\\1' * 60000)",
]


def measured(work):
    """The result, and the number of functions that were called for it."""
    calls = []
    sys.setprofile(lambda _, event, __: event.endswith("call") and calls.append(1))
    try:
        return work(), len(calls)
    finally:
        sys.setprofile(None)


def stored(result):
    return len(json.dumps(result.model_dump(mode="json")))


@pytest.mark.parametrize("value", RETURNED)
def test_a_large_value(context, value):
    grade(SHARES, SHARES.solution, context=context)
    program = f"{NUMPY}def shares(x): return {value}"
    result, calls = measured(lambda: grade(SHARES, program, context=context))
    assert result.verdict == "wrong"
    assert calls < MAX_CALLS
    assert stored(result) < MAX_STORED

    result, calls = measured(lambda: SHARES.run(program, context))
    assert calls < MAX_CALLS
    assert stored(result) < MAX_STORED


@pytest.mark.parametrize("mode", PRINTS)
@pytest.mark.parametrize("line", PRINTED)
def test_a_large_output(context, mode, line):
    grade(PRINTS[mode], "a = 1", context=context)
    result, calls = measured(lambda: grade(PRINTS[mode], f"a = 1\n{line}", context=context))
    assert result.verdict == "wrong"
    assert calls < MAX_CALLS
    assert stored(result) < MAX_STORED


def test_the_learner_is_told_what_was_too_large(context):
    result = grade(SHARES, f"{NUMPY}def shares(x): return np.ones((700, 600))", context=context)
    assert "array of shape (700, 600)" in said(result)
    result = grade(PRINTS["values"], "a = 1\nprint([a, 2], *range(9999), 'end')", context=context)
    assert codes(result) == ["extra-output"]
    assert result.stdout.startswith("[1, 2] 0 1")
    assert result.stdout.endswith("9998 end\n")


@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        ("np.ones((9000, 1), bool)", "[(np.True_,)] * 9000"),
        ("np.ones((9000, 1, 1), np.int8)", "[[np.ones(1)]] * 9000"),
        ("np.ones(9000, np.float16) / 4", "[np.complex128(0.25)] * 9000"),
        ("np.ones((9000, 0))", "[()] * 9000"),
        ("',[😀' * 30_000", "',[😀' * 30_000"),
        ("1 << 10**6", "1 << 10**6"),
        ("{n: 1 for n in range(5000)}", "{np.int64(n): np.float64(1) for n in range(5000)}"),
    ],
)
def test_a_right_value_passes_in_its_longest_form(context, expected, answer):
    tests = [{"name": "t", "call": "value"}]
    asked = question("code", solution=f"{NUMPY}value = {expected}", tests=tests)
    assert grade(asked, f"{NUMPY}value = {answer}", context=context).verdict == "correct"


@pytest.mark.parametrize("row", ["[np.float64(1)]", "np.ones(1, np.int8)"])
def test_a_right_output_passes_in_its_longest_form(context, row):
    asked = question("code", solution="print([[1]] * 2000)")
    assert grade(asked, f"{NUMPY}print([{row}] * 2000)", context=context).verdict == "correct"


def test_a_known_mistake_is_named_however_large_its_value(context):
    asked = question(
        "code",
        solution="def f(n): return [1] * n",
        tests=[{"name": "t", "call": "f(99)"}],
        mistakes=[{"id": "square", "replace": ["* n", "* n * n"], "say": "Too many."}],
    )
    assert grade(asked, "def f(n): return [1] * n**2", context=context).mistake == "square"


@pytest.mark.parametrize("sign", ["x", "ş", "\0", "😀"])
def test_shortened_text_fits(sign):
    assert shortened(sign * 8, 100) == sign * 8
    assert 50 < len(json.dumps(shortened(sign * 999, 100))) < 120
