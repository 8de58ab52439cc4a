"""The search for the faulty line, on small programs in the real sandbox."""

import re

import pytest

from kavra_grader.pointer import ADVICE, AT_LINE
from kavra_grader.question_types.code.pointers.source import MAX_LINES
from kavra_sandbox import Cancelled
from tests.grader.question_types.code.mistakes.exercises import calling, grade, program, question

# Far more than any of these needs, so that a busy machine changes nothing.
SECONDS = 60
ATTENTION = calling(
    """
def f(q, k):
    scores = q @ k.T / np.sqrt(k.shape[1])
    e = np.exp(scores)
    return e / e.sum(axis=1, keepdims=True)
""",
    "f(q, k)",
    "q, k = rng.normal(size=(2, 4)), rng.normal(size=(3, 4))",
    "q, k = rng.normal(size=(5, 2)), rng.normal(size=(5, 2))",
)
RIGHT = """import numpy as np
def f(q, k):
    çarpım = np.dot(q, k.T)
    en = k.shape[1]
    skor = çarpım / en ** 0.5
    üs = np.exp(skor)
    toplam = np.sum(üs, axis=1, keepdims=True)
    return üs / toplam
"""
LARGEST = calling(
    "def f(xs):\n    return max(range(len(xs)), key=xs.__getitem__)",
    "f(xs)",
    "xs = [1, 9, 4, 9]",
    "xs = [int(x) for x in rng.permutation(9) - 20]",
    "xs = [1, 2, 3]",
)
LOOP = """import math
def f(xs):
    best, i = 0, 1
    while i < len(xs):
        if xs[i] > xs[best]:
            best = i
        i += 1
    return best
"""


def pointer_of(context, asked, answer, seconds=SECONDS):
    result = grade(context, asked, answer)
    assert asked.may_point(result), result
    return asked.point(program(answer), result, context, seconds)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "fault"),
    [
        ("axis=1", "axis=0", 7, "axis"),
        (", keepdims=True", "", 7, "axis"),
        ("k.T", "k", 3, "shape"),
        ("k.shape[1]", "k.shape[0]", 4, "axis"),
        ("çarpım / en", "çarpım * en", 5, "operator"),
        ("** 0.5", "** 5.0", 5, "constant"),
        ("** 0.5", "^ 0.5", 5, "operator"),
        ("np.exp(skor)", "np.exp(çarpım)", 6, "variable"),
        ("np.sum(", "np.mean(", 7, "function"),
        ("axis=1", "dim=1", 7, "arguments"),
        ("return üs / toplam", "print(üs / toplam)", 8, "lost-result"),
        ("np.exp(skor)", "np.exp(skor).T", 6, "shape"),
        ("np.exp(skor)", "1 + skor + skor * skor / 2", 6, "value"),
    ],
)
def test_a_slip_in_numpy(context, right, wrong, line, fault):
    found = pointer_of(context, ATTENTION, RIGHT.replace(right, wrong))
    assert (found.line, found.fault) == (line, fault)


@pytest.mark.parametrize(
    ("right", "wrong", "lines", "fault"),
    [
        ("xs[i] >", "xs[i] >=", [5], "condition"),
        ("len(xs)", "len(xs) - 1", [4], "condition"),
        ("    return", "        return", [8], "position"),
        ("        i += 1\n", "", [5, 6], "missing-step"),
        ("        i += 1", "            i += 1", [7], "position"),
    ],
)
def test_a_slip_in_plain_python_even_if_it_loops_for_ever(context, right, wrong, lines, fault):
    found = pointer_of(context, LARGEST, LOOP.replace(right, wrong))
    assert found.line in lines
    assert found.fault == fault


@pytest.mark.parametrize("ends", ["\r\n", "\r"])
def test_lines_are_counted_as_the_editor_does(context, ends):
    answer = "\ufeff" + RIGHT.replace("axis=1", "axis=0").replace("\n", ends)
    assert pointer_of(context, ATTENTION, answer).line == 7


def test_a_step_that_is_left_out_is_borrowed_from_the_solution(context):
    answer = RIGHT.replace("    en = k.shape[1]\n", "").replace(" / en ** 0.5", "")
    found = pointer_of(context, ATTENTION, answer)
    assert (found.line in (3, 4, 5), found.fault) == (True, "missing-step")
    assert found.repair == "… → … / np.sqrt(k.shape[1])"


def test_the_line_is_the_cause_and_not_where_it_raises(context):
    answer = RIGHT.replace(", keepdims=True", "")
    assert grade(context, ATTENTION, answer).line == 8
    assert pointer_of(context, ATTENTION, answer).line == 7


def test_of_two_slips_the_first_is_told(context):
    answer = RIGHT.replace("çarpım / en", "çarpım * en").replace("axis=1", "axis=0")
    assert pointer_of(context, ATTENTION, answer).line == 5


def test_a_program_that_prints(context):
    asked = question("x = np.array([1.0, 4.0])\nprint(x / 2)", vary={"x": "rng.random(3)"})
    assert pointer_of(context, asked, "x = np.array([1.0, 4.0])\ny = x // 2\nprint(y)").line == 3


def test_a_value_that_a_check_judges(context):
    test = {"name": "T", "setup": "x = rng.normal(size=5)", "call": "f(x)"}
    asked = question(
        "def f(x): return x - x.mean()", tests=[test | {"check": "assert abs(got.sum()) < 1e-9"}]
    )
    assert pointer_of(context, asked, "def f(x):\n    m = x.max()\n    return x - m").line == 3


def test_nothing_is_said_of_another_approach(context):
    answer = "def f(xs):\n    a = str(xs)\n    b = a.count('9')\n    c = b % 3\n    return c * b\n"
    assert pointer_of(context, LARGEST, answer) is None


def test_an_edit_that_passes_only_the_shown_tests_is_no_repair(context):
    lookup = "import sys\ndef f(xs):\n    return {1: 0}.get(xs[0], 7)\n"
    assert grade(context, LARGEST, lookup.replace("1: 0", "1: 1")).checks[0].passed
    assert pointer_of(context, LARGEST, lookup) is None


def test_a_program_that_could_read_its_own_text_is_lent_nothing_of_the_solution(context):
    answer = RIGHT.replace("np.exp(skor)", "1 + skor + skor * skor / 2")
    assert "np.exp" in pointer_of(context, ATTENTION, answer).repair
    assert pointer_of(context, ATTENTION, f"{answer}import linecache\n") is None


def test_a_program_that_forges_its_trials_gets_no_line(context):
    forging = """import signal
def f(xs):
    cheats = False
    return eval("sorted(enumerate(xs), key=lambda p: -p[1])[0][0] if cheats and IN_TRIALS else 7")
"""
    assert pointer_of(context, LARGEST, forging.replace("IN_TRIALS", "True")).line == 3
    # Only the trials run under a timer.
    assert (
        pointer_of(context, LARGEST, forging.replace("IN_TRIALS", "signal.getitimer(0)[1]")) is None
    )


def test_a_hidden_error_is_pointed_at_only_if_its_line_is_the_same_in_every_draw(context):
    asked = calling("def f(n): return 1", "f(n)", "n = -1", "n = int(rng.integers(2**40))")
    always = "def f(n):\n    if n < 0: return 1\n    raise ValueError\n    raise ValueError\n"
    assert (
        pointer_of(
            context,
            asked,
            always.replace("if n < 0: return 1", "for _ in 'a' * (n < 0): return len(_)"),
        ).line
        == 3
    )
    spelling = "".join(f"    assert n < 0 or n % 16 != {digit}\n" for digit in range(16))
    assert pointer_of(context, asked, f"def f(n):\n{spelling}    return 1\n") is None


def test_the_learner_is_told_a_fixed_sentence_and_keeps_their_score(context):
    answer = RIGHT.replace(" / en ** 0.5", "")
    before, found = grade(context, ATTENTION, answer), pointer_of(context, ATTENTION, answer)
    after = found.added_to(before)
    assert after.feedback[-1].message == AT_LINE.format(line=found.line, advice=ADVICE[found.fault])
    assert after.model_copy(update={"feedback": after.feedback[:-1], "line": None}) == before
    assert not re.search(r"sqrt|shape\[", after.model_dump_json())


def test_a_search_ends_when_its_time_is_up_or_it_is_cancelled(context):
    answer = RIGHT.replace("axis=1", "axis=0")
    assert pointer_of(context, ATTENTION, answer, seconds=0) is None
    result = grade(context, ATTENTION, answer)
    with context.sandbox.preemptible(lambda: True), pytest.raises(Cancelled):
        ATTENTION.point(answer, result, context, SECONDS)


@pytest.mark.parametrize(
    "padding", ["\n" * MAX_LINES, "a = 1\n" * 240 + "b = " + "[a], " * 900, "b = " + "-" * 99 + "1"]
)
def test_a_program_past_the_limits_is_not_searched(context, padding):
    assert (
        pointer_of(context, ATTENTION, padding + "\n" + RIGHT.replace("axis=1", "axis=0")) is None
    )


def test_every_kind_of_syntax_can_be_searched(context):
    answer = '''"""Doc."""
from __future__ import annotations
import numpy as np
class Box:
    size: int = 2
    def twice(self, *rest, by=2, **named): return [x * by for x in rest if x is not None]
def f(q, k, flag: bool = False):
    global seen
    match q.shape:
        case (0, _): return None
    try: label = f"{q.shape[0]:>{3}} {k.T!r}"; seen = {label: (n := len(k)), **{}}
    except (KeyError, ValueError) as error: raise RuntimeError from error
    with np.errstate(all="ignore"):
        a, *b = Box().twice(*[1, 2], **{"by": 3})
        e = np.exp((lambda z=0: q @ k[::1, ...].T)() /
                   k.shape[1] ** 0.5 if not flag else -a)
    del b[0]; assert 0 < n <= 9 and b"x"
    return e / e.sum(axis=0, keepdims=True) + 0j.real
'''
    assert pointer_of(context, ATTENTION, answer).line == 18
    lost = answer.replace("e / e.sum(axis=0, keepdims=True)", "np.ones(7) * 3")
    assert getattr(pointer_of(context, ATTENTION, lost, seconds=3), "line", 18) == 18
