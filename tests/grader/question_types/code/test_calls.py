"""A code question's `tests`."""

import pytest

from tests.grader.questions import NUMPY, codes, grade, question, said

DOUBLE = question(
    "code",
    solution="def double(x):\n    return x * 2",
    tests=[
        {"name": "shown", "setup": "x = np.arange(3.0)", "call": "double(x)", "unchanged": ["x"]},
        {"name": "hidden", "setup": "x = rng.normal(size=3)", "call": "double(x)", "hidden": True},
    ],
    mistakes=[{"id": "in-place", "replace": ["return x * 2", "x *= 2; return x"], "say": "Copy."}],
)


def returning(expected, got, context):
    asked = question("code", solution=f"{NUMPY}v = {expected}", tests=[{"name": "t", "call": "v"}])
    return grade(asked, f"{NUMPY}v = {got}", context=context)


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ("np.eye(2)", "[[1, 0], [0, 1]]"),
        ("np.eye(2)", "list(np.eye(2, dtype='f2'))"),
        ("np.arange(6).reshape(2, 3)", "np.array([[0., 3], [1, 4], [2, 5]]).T"),
        ("np.zeros((0, 3))", "np.ones((0, 3))"),
        ("0.1", "np.float32(0.1)"),
        ("3", "np.array(3.0)"),
        ("True", "np.True_"),
        ("[np.nan, -np.inf, 1j]", "np.array([np.nan, -np.inf, 1j])"),
        ("2**70", "2**70"),
        ("'çığ'", "np.str_('çığ')"),
        ("['a', 'b']", "np.array(['a', 'b'])"),
        ("(np.ones(2), 3, 'x', None)", "[[1, 1], 3, 'x', None]"),
        ("{'a': [1.0], ('b', 1): {}}", "{('b', np.int64(1)): {}, 'a': np.ones(1)}"),
        ("{'a': 2}", "__import__('collections').Counter('aa')"),
        ("{1, 2}", "set(np.arange(1, 3))"),
    ],
)
def test_equal_values(context, expected, got):
    assert returning(expected, got, context).verdict == "correct"


@pytest.mark.parametrize(
    ("expected", "got", "code"),
    [
        ("np.ones((2, 1))", "np.ones(2)", "shape"),
        ("np.zeros((0, 3))", "np.zeros((3, 0))", "transposed"),
        ("np.ones(1)", "1.0", "shape"),
        ("1.0", "np.ones(1)", "shape"),
        ("np.ones(2)", "[1, '1']", "text"),
        ("np.ones(2)", "None", "no-return"),
        ("np.ones(2)", "(x for x in (1, 1))", "type"),
        ("np.ones(2)", "np.ones((1025, 1025))", "type"),
        ("np.ones(2, bool)", "np.ones(2)", "values"),
        ("np.array([2**62])", "np.array([2**62 + 1])", "values"),
        ("1.0", "10**5000", "values"),
        ("1.0", "np.nan", "nan"),
        ("1.0", "'1.0'", "text"),
        ("'a b'", "'a  b'", "text"),
        ("'a'", "'\\ud800\\0'", "text"),
        ("['a', 'b']", "'ab'", "text"),
        ("(np.ones(2), 1)", "(np.ones(2), 1, 1)", "shape"),
        ("{'a': 1}", "{'b': 1}", "keys"),
        ("{(1, 2): 1}", "{np.int64(hash((1, 2))): 1}", "keys"),
        ("{'a': {'b': [1, 2]}}", "{'a': {'b': [1, 3]}}", "values"),
        ("[]", "{}", "type"),
        ("None", "object()", "type"),
    ],
)
def test_different_values(context, expected, got, code):
    result = returning(expected, got, context)
    assert (result.verdict, result.score) == ("wrong", 0)
    assert code in codes(result)
    assert result.model_dump_json()


def test_a_set_is_written_in_a_fixed_order(context):
    result = returning("{'a'}", "set('hgfedcba')", context)
    assert result.checks[0].actual == "{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'}"


def test_feedback_leads_to_the_part_that_differs(context):
    assert "`['k'][1]`" in said(returning("{'k': ('x', 1)}", "{'k': ('x', 2)}", context))


@pytest.mark.parametrize(
    "program",
    [
        "print('correct [0. 2. 4.]')",
        "def double(x): print(x * 2)",
        "exit()",
        "import os; os._exit(0)",
        "def double(x): exit()",
        "import os\ndef double(x): os._exit(0)",
        f"{NUMPY}np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\ndouble = abs",
        "import json\njson.dumps = lambda *a, **k: '{\"passed\": true}'\ndouble = abs",
        "import builtins\nbuiltins.eval = builtins.all = lambda *a: True\ndouble = abs",
        f"{NUMPY}class A(np.ndarray):\n  __eq__ = __le__ = lambda *a: True\n"
        "def double(x): return x.view(A)",
        "class F(float):\n  __eq__ = lambda *a: True\n  __sub__ = __rsub__ = lambda *a: 0\n"
        "def double(x): return [F(9)] * 3",
        "class R:\n  __repr__ = lambda self: 'array([0., 2., 4.])'\ndef double(x): return R()",
        "def double(x):\n  loop = []\n  loop.append(loop)\n  return loop",
        "def double(x): return x * float('nan')",
        "def double(x): return x[:0]",
        "def double(x): return double(x)",
    ],
)
def test_a_pass_needs_the_right_value(context, program):
    result = grade(DOUBLE, program, context=context)
    assert result.verdict in ("wrong", "error")
    assert result.score == 0


def test_prints_are_shown_and_not_graded(context):
    result = grade(
        DOUBLE, "print('top')\ndef double(x):\n  print('in')\n  return x + x", context=context
    )
    assert (result.verdict, result.stdout) == ("correct", "top\nin\n")


def test_the_shown_value_typed_in_earns_only_the_shown_point(context):
    result = grade(DOUBLE, "def double(x): return [0, 2, 4]", context=context)
    assert (result.score, codes(result)) == (0.5, ["hidden-inputs", "hidden-test"])


def test_a_hidden_test_must_pass_each_of_three_draws(context):
    program = "n = []\ndef double(x):\n  n.append(1)\n  return x * 2 + (len(n) == 3)"
    assert grade(DOUBLE, program, context=context).score == 0.5


def test_an_exception_fails_only_its_test(context):
    result = grade(DOUBLE, "def double(x):\n  assert x[0]\n  return x * 2", context=context)
    assert (result.verdict, result.score, result.line) == ("partial", 0.5, 2)


def test_a_changed_input_fails_its_test_and_can_be_an_authors_mistake(context):
    result = grade(DOUBLE, "def double(x):\n  x += x\n  return x", context=context)
    assert (result.score, result.mistake) == (0.5, "in-place")
    assert "changed-input" in codes(result)
    assert not list(DOUBLE.check(context))


def test_output_is_one_point_beside_the_tests(context):
    tests = [{"name": "t", "call": "f()", "points": "3"}]
    asked = question("code", solution="f = lambda: 1\nprint(2)", tests=tests)
    assert grade(asked, "f = lambda: print(9) or 1\nprint(2)", context=context).score == 1
    assert grade(asked, "f = lambda: 1", context=context).score == 0.75
    assert grade(asked, "print(2)", context=context).score == 0.25


def test_a_run_shows_values_and_nothing_expected(context):
    result = DOUBLE.run("def double(x): return x * 3", context)
    assert (result.verdict, result.score) == ("ran", None)
    assert [(c.actual, c.expected, c.passed) for c in result.checks] == [
        ("[0.0, 3.0, 6.0]", None, None)
    ]


def test_the_form_round_trip_shows_no_solution():
    assert "x * 2" not in repr(DOUBLE.present("en", "seed"))
    answer = DOUBLE.parse(DOUBLE.read_form({"program": ["a\r\nb"]}, "en"), "en")
    assert DOUBLE.present("en", "seed", answer).program == "a\nb"
