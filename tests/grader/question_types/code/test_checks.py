"""A test's `check`: what it sees, what it tells, and whose fault its failure is."""

import pytest

from kavra_grader.context import GradingContext
from kavra_grader.question_types.code import random_inputs
from kavra_sandbox import Limits
from tests.grader.questions import NUMPY, codes, grade, question, said

SETUP = """
x = rng.integers(7_000_000, 8_000_000, 50)
truth = x % 2
score = lambda y: np.mean(y == truth)
"""
ACCURACY = """
part = score(np.asarray(got))
assert part >= 0.9, {"en": f"Only {part:.0%} is right.", "tr": f"Yalnız %{100 * part:.0f} doğru."}
"""
RIGHT = "f = lambda x: x % 2"


def asking(check, *, hidden=False, **keys):
    test = {"name": "t", "setup": SETUP, "call": "f(x)", "check": check, "hidden": hidden}
    return question("code", solution=RIGHT, tests=[test], **keys)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_check_accepts_other_values_and_words_its_refusal(sandbox, hidden):
    asked, context = asking(ACCURACY, hidden=hidden), GradingContext(sandbox)
    assert grade(asked, "f = lambda x: [9, *x[1:] % 2]", context=context).verdict == "correct"
    result = grade(asked, "f = lambda x: [*x[:10] % 2] + [9] * 40", context=context)
    assert (result.verdict, codes(result)[-1], result.checks[0].expected) == (
        "wrong",
        "check",
        None,
    )
    assert said(result).endswith("t: Only 20% is right.")
    assert said(result, "tr").endswith("t: Yalnız %20 doğru.")


@pytest.mark.parametrize(
    "answer",
    [
        "f = lambda x: None",
        "f = lambda x: [[1], [2, 3]]",
        "class Yes:\n __eq__ = lambda *_: True\nf = lambda x: [Yes()] * 50",
        f"{NUMPY}np.mean = lambda *_: 1.0\nf = lambda x: x",
        "import sys\nf = lambda x: sys._getframe(1).f_globals['truth']",
        "import gc\nds = lambda: (d for d in gc.get_objects() if type(d) is dict)\n"
        "f = lambda x: next(d['truth'] for d in ds() if 'truth' in d)",
    ],
)
def test_no_value_and_no_trick_gets_round_a_check(context, answer):
    assert grade(asking(ACCURACY), answer, context=context).verdict == "wrong"


def test_an_object_never_reaches_a_check(context):
    asked = asking("assert got is not None")
    assert grade(asked, "f = lambda x: object()", context=context).verdict == "wrong"


def test_a_check_sees_the_solutions_value_and_allows_a_larger_one(context):
    asked = asking("assert list(got[:50]) == list(expected)")
    assert grade(asked, "f = lambda x: [*x % 2] * 100", context=context).verdict == "correct"


@pytest.mark.parametrize(
    "failure",
    [
        "assert ok, f'Got {got}.'",
        "assert ok, f'Got {got[0]} for {x[0]:d}, or {x[0] / 1e7:.5%}.'",
        "assert ok, f'Got {got[0]}%.'",
        "assert ok, 'Got %s.' % x",
        "assert ok, 'Got ' + str(x)",
        "assert ok, x",
        "assert ok, {'en': f'Got {x}.'}",
        "if not ok: raise AssertionError(f'Got {x}.')",
        "if not ok: raise ValueError(x)",
        "np.testing.assert_equal(got, truth)",
        "print(x); assert ok",
    ],
)
def test_nothing_of_a_hidden_draw_is_told(context, failure):
    asked = asking(f"ok = list(got) == list(truth)\n{failure}", hidden=True)
    result = grade(asked, "f = lambda x: x", context=context)
    assert (result.verdict, codes(result)) == ("wrong", ["hidden-test", "check"])
    assert not any(sign.isdigit() for sign in said(result) + result.stdout + result.stderr)


@pytest.mark.parametrize("message", ["f'**No**: {got}'", "f'**No**: `{got}`'"])
def test_a_learners_text_stands_as_code_in_a_message(context, message):
    asked = asking(f"assert len(got) == 50, {message}")
    result = grade(asked, "f = lambda x: '[a](b)\\n# c'", context=context)
    assert said(result) == "t: **No**: `[a](b) # c`"


@pytest.mark.parametrize("check", ["assert False", "1 / 0", "assert (", "import os; os._exit(0)"])
def test_a_check_that_fails_on_the_solution_is_our_fault(context, check):
    result = grade(asking(check), RIGHT, context=context)
    assert (result.verdict, result.score) == ("failed", None)


def test_a_check_that_runs_out_of_time_is_our_fault(context, monkeypatch):
    asked = asking("while got[0] > 1: pass")
    assert grade(asked, RIGHT, context=context).verdict == "correct"
    monkeypatch.setattr(random_inputs, "LIMITS", Limits(seconds=0.2))
    assert grade(asked, "f = lambda x: x", context=context).verdict == "failed"


def test_a_mistake_is_named_only_if_the_check_refuses_it(context):
    mistakes = [
        {"id": "flipped", "replace": ["x % 2", "1 - x % 2"], "say": "Swapped."},
        {"id": "harmless", "replace": ["x % 2", "x % 2 * 1.0"], "say": "Never said."},
    ]
    asked = asking(ACCURACY, mistakes=mistakes)
    answers = ["f = lambda x: (x + 1) % 2", "f = lambda x: x % 3", "f = lambda x: x % 2 / 1"]
    assert [grade(asked, a, context=context).mistake for a in answers] == ["flipped", None, None]
