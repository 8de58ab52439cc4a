"""`forbid` holds however a thing is reached, and refuses no answer that keeps to it."""

import pytest
from pydantic import ValidationError

from kavra_grader.context import GradingContext
from kavra_sandbox import Job
from tests.grader.questions import NUMPY, codes, grade, question, said

INV = "numpy.linalg.inv"


def asking(rule, call="f([2, 1])", **keys):
    tests = [{"name": "t", "call": call}]
    return question("code", solution="f = lambda *_: 1", forbid=[rule], tests=tests, **keys)


def answer(code):
    """`code` starts in line 3, and runs within the call."""
    body = "".join(f"    {line}\n" for line in code.split("\n"))
    return f"{NUMPY}def f(xs, a=np.eye(2)):\n{body}    return 1"


@pytest.mark.parametrize(
    ("rule", "code", "line"),
    [
        ("loops", "for x in xs: pass", 3),
        ("loops", "pass\nwhile False: pass", 4),
        ("loops", "sum(x for x in xs)", 3),
        ("loops", "{x: x for x in xs}", 3),
        ("sorted", "sorted(xs)", 3),
        ("sorted", "order = sorted", 3),
        ("sorted", "def g(sorted): pass\nsorted(xs)", 4),
        ("sorted", "import builtins as b\nb.sorted(xs)", 4),
        ("sorted", "from builtins import sorted as order", 3),
        (".sort", "xs.sort()", 3),
        (".sort", "list.sort(xs)", 3),
        (".sort", "(a\n.copy()\n.sort())", 5),
        (".sort", "np.sort(xs)", 3),
        (".T", "a.T", 3),
        (INV, "np.linalg.inv(a)", 3),
        ("np.linalg.inv", "import numpy.linalg\nnumpy.linalg.inv(a)", 4),
        (INV, "from numpy import linalg as la\nla.inv(a)", 4),
        (INV, "la = np.linalg\nm = la\nm.inv(a)", 5),
        ("numpy.absolute", "np.abs(a)", 3),
        ("numpy.linalg", "np.linalg.det(a)", 3),
        ("statistics", "from statistics import mean", 3),
        ("os", "import os.path", 3),
    ],
)
def test_a_breach_in_the_text_is_invalid(rule, code, line):
    result = grade(asking(rule), answer(code))
    assert (result.verdict, result.score, result.line) == ("invalid", None, line)
    assert codes(result) == ["forbidden"]
    assert all(str(line) in said(result, language) for language in ("en", "tr"))


@pytest.mark.parametrize(("rule", "module"), [(INV, "numpy.linalg"), ("math.sqrt", "math")])
def test_a_star_hides_nothing(rule, module):
    program = f"from {module} import *\nx = 1\n{rule.rpartition('.')[2]}(x)"
    assert grade(asking(rule), program).line == 3


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (INV, "getattr(np.linalg, 'in' + 'v')(a)"),
        (INV, "vars(np.linalg)['inv'](a)"),
        (INV, "list(map(vars(np.linalg)['inv'], [a]))"),
        (INV, "(lambda m: m.inv(a))(np.linalg)"),
        (INV, "eval('np.linalg.inv(a)')"),
        (INV, "exec(compile('np.linalg.inv(a)', '', 'exec'))"),
        (INV, "__import__('numpy').linalg.inv.__wrapped__(a)"),
        (INV, "import operator; operator.methodcaller('inv', a)(np.linalg)"),
        ("numpy.dot", "getattr(np, 'dot')(a, a)"),
        ("numpy.exp", "getattr(np, 'exp')(a)"),
        ("numpy.random", "getattr(np, 'random').rand()"),
        ("numpy.random", "vars(np)['random'].rand()"),
        ("sorted", "eval('sorted', {})(xs)"),
        (
            "sorted",
            "globals()['sorted'] = __builtins__.__dict__['sorted']; globals()['sorted'](xs)",
        ),
        ("list.sort", "xs.sort()"),
        (".sort", "getattr(xs, 'sort')()"),
        (".sort", "type('A', (), {})().sort = 1; xs.sort()"),
        (".T", "getattr(a, 'T')"),
        ("math", "__import__('math').pi"),
        ("heapq", "import importlib; importlib.import_module('heapq').heapify(xs)"),
        ("loops", "exec('for x in xs: pass')"),
        ("loops", "eval('[x for x in xs]')"),
    ],
)
def test_a_breach_at_run_time_fails(context, rule, code):
    result = grade(asking(rule), answer(code), context=context)
    assert (result.verdict, result.line, codes(result)[-1]) == ("wrong", 3, "forbidden")


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (INV, "inv = 'for np.linalg.inv'  # np.linalg.inv"),
        (INV, "np.linalg.matrix_power(a, -1), np.linalg.pinv(a), np.linalg.cond(a, 1)"),
        (INV, "def inv(a): return a\ninv(a)"),
        ("sorted", "sorted = xs\nlen(sorted)"),
        ("sorted", "def sorted(xs): return xs\nsorted(xs)"),
        ("sorted", "import statistics\nstatistics.median(xs)"),
        ("sum", "np.sum(a), a.sum()"),
        (".sum", "sum(xs)"),
        ("numpy.power", "np.random.power(2)"),
        ("random", "np.random.rand()"),
        (".sort", "class Own:\n    def sort(self): pass\nOwn().sort()\ngetattr(Own(), 'sort')()"),
        (".sort", "np.unique(a), np.median(a)"),
        ("loops", "list(map(abs, xs)), np.apply_along_axis(sum, 0, a)"),
        ("loops", "y = 2\nassert eval(' y + xs[0]') == 4 and 'y' in locals()"),
        (
            "loops",
            "class B(list):\n    def __init__(self): super().__init__([1])\nassert B() == [1]",
        ),
    ],
)
def test_an_answer_that_keeps_to_the_rule_is_graded_as_usual(context, rule, code):
    assert grade(asking(rule), answer(code), context=context).verdict == "correct"


@pytest.mark.parametrize(
    ("rule", "call", "program"),
    [
        ("sorted", "sorted([f()])[0]", "f = lambda: 1"),
        ("numpy.sin", "f(np.sin)", "f = lambda g: int(g(0)) + 1"),
        ("numpy.random", "f(np.random.default_rng(0))", "f = lambda rng: rng.integers(1, 2)"),
        ("loops", "[f() for _ in 'a'][0]", "f = lambda: 1"),
    ],
)
def test_the_rules_are_not_for_the_tests(context, rule, call, program):
    assert grade(asking(rule, call), program, context=context).verdict == "correct"


def test_the_rules_are_not_for_the_library(context):
    program = "def least(xs):\n    for x in sorted(xs): return x"
    part = {"question": "a", "lesson": "l", "provides": ["least"], "uses": [], "program": program}
    asked = asking("sorted", uses=["least"], _library=[part])
    assert grade(asked, "f = lambda xs: least(xs)", context=context).verdict == "correct"


def test_the_guard_holds_in_a_run_and_in_hidden_draws_on_each_back_end(sandbox):
    keys = {"solution": "x = 1\nprint(x)", "vary": {"x": "rng.integers(2, 9)"}, "forbid": ["abs"]}
    asked, context = question("code", **keys), GradingContext(sandbox)
    assert "forbidden" in codes(asked.run("eval('abs(1)')", context))
    assert grade(asked, "x = 1\nprint(max(x, 0))", context=context).verdict == "correct"
    assert grade(asked, "x = 1\nprint(x == 1 and 1 or eval('abs(x)'))", context=context).score == 0


def test_the_sandbox_refuses_a_loop_that_only_its_own_python_can_read(local_sandbox):
    outcome = local_sandbox.run(Job("pass\nfor x in []: pass", forbidden=("loops",)))
    assert (outcome.error.is_forbidden_use, outcome.error.line) == (True, 2)


def test_an_error_is_described_as_without_the_guard(context):
    program = answer("np.matmul(a, np.ones(len(xs) + 1))")
    results = [grade(q, program, context=context) for q in (asking("sorted"), asking("loops"))]
    plain = grade(asking("sorted").model_copy(update={"forbid": ()}), program, context=context)
    assert "matmul" in codes(plain)
    assert results == [plain, plain]


@pytest.mark.parametrize(
    "program", ["def f(:", "f = " + "lambda: " * 900 + "1", "f = 1" + "+1" * 9000]
)
def test_a_program_that_cannot_be_read_is_left_to_the_sandbox(context, program):
    assert grade(asking("loops"), program, context=context).verdict in ("error", "wrong")


@pytest.mark.parametrize("rule", ["for", "sorted()", ".a.b", "@", ""])
def test_a_rule_of_no_known_form_is_refused(rule):
    with pytest.raises(ValidationError, match="cannot be forbidden"):
        asking(rule)
