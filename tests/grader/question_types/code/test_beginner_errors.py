"""What a beginner is told of an exception, and that nothing false or repeated is said."""

import numpy as np
import pytest

from tests.grader.question_types.code.mistakes.exercises import calling, outcomes
from tests.grader.question_types.code.mistakes.test_masks import SOFTMAX
from tests.grader.questions import NUMPY, codes, grade, question, said

PRINTS = question("code", solution="print(123)")
START = f"{NUMPY}import math\nx = np.ones((2, 4)); n = 2\n"
SHOWN = [
    {"name": f"Test {n}", "setup": f"x = rng.normal(size=({n}, 3))", "call": "f(x)"}
    for n in (2, 4, 5)
]
STACKS = {
    "name": "A stack",
    "setup": "x = rng.normal(size=(2, 4, 3))",
    "call": "f(x)",
    "hidden": True,
}
DOUBLES = question(
    "code", solution="def f(x): return 2 * x", tests=[*SHOWN, STACKS, STACKS | {"name": "More"}]
)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("np.ones(n, n)", "shape-argument", "np.ones((n, m))"),
        ("np.ones(n, n, dtype=bool)", "shape-argument", "np.ones((n, m))"),
        ("np.vstack(x, x)", "arrays-argument", "`vstack`"),
        ("x / x.sum", "not-called", "x.sum()"),
        ("math.exp(x)", "math-of-array", "np.exp"),
        ("x ^ 2", "caret", "**"),
        ("10000 ^ 0.5", "caret", "**"),
        ("print(3 ^ 2)", "caret", "**"),
        ("y = x > 0 and x < 2", "array-truth", "`&`"),
        ("if x > 0: pass", "array-truth", "np.where"),
        ("x.reshape(2, 2, 4 / n)", "float-size", "//"),
        ("x[: 4 / n]", "float-size", "//"),
        ("x.sum(dim=-1)", "torch-habit", "`axis`"),
        ("x.size(-1)", "torch-habit", ".shape[-1]"),
        ("x.transpose(0, 2, 1)", "transpose-axes", "swapaxes"),
        (">>> print(x)", "prompt", ">>>"),
        ("  print(x)", "indentation", ""),
        ("if n:\nprint(x)", "indentation", "`:`"),
        ("def f():\n    y = 1\nreturn y", "indentation", "`return`"),
        ("d = {}\nd['b'] += 1", "key", "d.get(key, 0)"),
        ("eps = 0,00001", "decimal-comma", "0.5"),
        ("print(x * 0,5)", "decimal-comma", "0.5"),
        ("half = 0,5\nprint(half)", "decimal-comma", "0.5"),
        ("print((x)", "syntax", "`{`"),
        ("if n = 2: pass", "syntax", "`==`"),
        ("n++", "syntax", "n += 1"),
        ("x.shape()", "not-callable", "x[0]"),
        ("print(true)", "name", "`True`"),
        ("print(nn)", "name", "`nn`"),
        ("{'a': 1}['b']", "key", "'b'"),
        ("[1].shape", "list-not-array", "np.array"),
        ("y = [2, 1].sort()\nprint(y[0])", "gives-none", "`sort`"),
    ],
)
def test_it_is_explained_in_both_languages(context, line, code, words):
    result = grade(PRINTS, START + line, context=context)
    (message,) = [item.message for item in result.feedback if item.code == code]
    assert message.get("en") != message.get("tr")
    assert all(words in message.get(language) for language in ("en", "tr"))
    assert "refused" not in codes(result)


@pytest.mark.parametrize("line", ["print(np.ones((2,3)))", "print([0,5])", "print(max(0,5), 1, 2)"])
def test_a_comma_between_arguments_is_not_taken_for_a_decimal_one(context, line):
    assert "decimal-comma" not in codes(grade(PRINTS, START + line, context=context))


def test_a_function_that_returns_none_is_not_told_that_it_has_no_return(context):
    told = codes(grade(DOUBLES, "def f(x):\n    return list(x[0]).sort()", context=context))
    assert ("gives-none" in told, "no-return" in told) == (True, False)
    assert "no-return" in codes(grade(DOUBLES, "def f(x):\n    2 * x", context=context))


def test_a_crash_on_hidden_input_is_called_a_crash_and_names_its_kind(context):
    result = grade(DOUBLES, "def f(x):\n    n, d = x.shape\n    return x + x", context=context)
    assert said(result).split("\n") == [
        "Your program is right for the given inputs, but raises an error on others that the task "
        "allows.",
        "Your program raises an error in these hidden tests: A stack; More.",
    ]
    assert result.line is None


def test_only_a_result_that_never_changes_is_called_fixed(context):
    asked = question("code", solution="x = 2\nprint(x * x)", vary={"x": "int(rng.integers(3, 99))"})
    typed_in, wrong = (
        said(grade(asked, f"x = 2\nprint({e})", context=context)) for e in ("4", "x + x")
    )
    assert ("without fixing" in typed_in, "without fixing" in wrong) == (True, False)


@pytest.mark.parametrize("body", ["x + 1", "x.T", "x @ x", "x.size(0)", "None", "x * 3"])
def test_a_fault_that_fails_every_test_is_described_once(context, body):
    result = grade(DOUBLES, f"def f(x):\n    return {body}", context=context)
    assert len(set(codes(result))) == len(codes(result))
    assert not any(check.passed for check in result.checks)


def test_an_error_inside_a_call_has_a_line_and_a_run_calls_it_an_error(context):
    answer = "def f(x):\n    y = x\n    return y.size(0)"
    ran = DOUBLES.run(answer, context)
    assert (grade(DOUBLES, answer, context=context).line, ran.line) == (3, 3)
    assert (ran.verdict, ran.score) == ("error", None)


def test_shown_tests_tell_nothing_of_an_exercise_that_hides_nothing(context):
    result = PRINTS.run_shown_tests("print(7)", context)
    assert (result.stdout, result.checks, result.feedback) == ("7\n", (), ())


def test_a_run_marks_the_test_that_raised(context):
    ran = DOUBLES.run("def f(x):\n    return x[3]", context)
    assert [check.passed for check in ran.checks] == [False, None, None]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("x + np.array([[0.1, 0, 0], [0, 0, 5]])", "largest difference is at `[1, 2]`"),
        ("x - 2", "off by the same amount, `-2`"),
        ("x / x.sum(1, keepdims=True)", "each of your rows"),
        ("x / x.sum(0)", "each of your columns"),
        ("x[::-1]", "in other places"),
    ],
)
def test_what_wrong_cells_have_in_common_is_told(context, result, words):
    test = {"name": "T", "setup": "x = np.array([[1.0, 2, 4], [8, 3, 5]])", "call": "f(x)"}
    asked = question("code", solution="def f(x): return x", tests=[test])
    assert words in said(grade(asked, f"{NUMPY}def f(x): return {result}", context=context))


def test_a_shown_test_is_written_as_code_that_gives_the_same_inputs(context):
    setup = "x = {'a': (np.float32([1, np.inf]), [None, 'ç']), 'b': np.zeros((0, 2)), 'c': -np.inf}"
    tests = [{"name": "T", "setup": f"{setup}; secret = 7", "call": "f(x)"}]
    asked = question("code", solution="def f(x): return 1", tests=tests)
    (check,) = grade(asked, "def f(x): return 2", context=context).checks
    wanted, got = {"np": np}, {"f": id}
    exec(setup, wanted)
    exec(check.runnable, got)
    assert repr(got["x"]) == repr(wanted["x"])
    assert "secret" not in got


def test_more_mistakes_have_names(context):
    norm = "def f(x): return (x - x.mean()) / np.sqrt(x.var() + 1e-5)"
    asked = calling(norm, "f(x)", "x = rng.normal(size=4) / 100")
    answers = [("other-epsilon", norm.replace("1e-5", other)) for other in ("1e-6", "10e-5")]
    assert outcomes(context, asked, answers) == []

    loss = "def f(z):\n    z = z - z.max()\n    return -(z - np.log(np.exp(z).sum()))[0]"
    asked = calling(
        loss, "f(z)", "z = rng.normal(size=4)", "z = np.array([0, 90.0]) + rng.random(2)"
    )
    clipped = "def f(z): return -np.log((np.exp(z) / np.exp(z).sum())[0] + 1e-12)"
    assert outcomes(context, asked, [("epsilon-in-log", clipped)]) == []

    table = (
        "def f(d):\n    a = 3 / 10000 ** (np.arange(0, d, 2) / d)\n    return np.sin(a), np.cos(a)"
    )
    asked = calling(table, "f(8)", "")
    assert (
        outcomes(context, asked, [("doubled-exponent", table.replace("(np.ar", "(2 * np.ar"))])
        == []
    )

    mask = "def causal_mask(n): return np.tril(np.ones((n, n), dtype=bool))"
    additive = "def causal_mask(n): return np.triu(np.full((n, n), -np.inf), 1)"
    assert (
        outcomes(context, calling(mask, "causal_mask(3)", ""), [("additive-mask", additive)]) == []
    )


def test_mask_rules_fire_where_the_solution_guards_empty_rows_and_the_answer_does_not(context):
    solution = f"""{SOFTMAX}def f(s, keep):
    has_key = keep.any(-1, keepdims=True)
    return np.where(has_key, softmax(np.where(has_key, np.where(keep, s, -np.inf), 0.0)), 0.0)"""
    asked = calling(
        solution, "f(s, keep)", "s, keep = rng.normal(size=(3, 3)), np.tri(3, k=-1) > 0"
    )
    bodies = {
        "mask-added": "softmax(s + keep)",
        "mask-with-zero": "softmax(s * keep)",
        "missing-mask": "softmax(s)",
        "mask-flipped": "softmax(np.where(keep, -np.inf, s))",
        "additive-mask": "softmax(s + ~keep * -1e9)",
    }
    answers = [(name, f"{SOFTMAX}def f(s, keep): return {body}") for name, body in bodies.items()]
    assert outcomes(context, asked, answers) == []
