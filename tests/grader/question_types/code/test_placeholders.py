"""A starter's `...` that is still there."""

import pytest

from kavra_grader.question_types.code.placeholders import placeholders_left
from tests.grader.questions import codes, grade, question, said

STARTER = """\
def double(x):
    # Twice x.
    ...

def halve(x):
    half = ...  # x over 2
    return half
"""
SOLUTION = "def double(x):\n    return 2 * x\n\ndef halve(x):\n    return x / 2\n"
TESTS = [{"name": "Double", "call": "double(3)"}, {"name": "Halve", "call": "halve(3)"}]
ASKED = question("code", starter=STARTER, solution=SOLUTION, tests=TESTS)


def test_an_untouched_starter_is_told_so_and_nothing_of_types(context):
    result = grade(ASKED, STARTER, context=context)
    assert (result.verdict, result.score, codes(result)) == ("wrong", 0, ["unfilled"] * 2)
    assert "Line 3 is not filled in yet" in said(result)
    assert "6. satırını henüz doldurmadın" in said(result, "tr")
    assert [check.actual for check in result.checks] == ["None", "..."]
    assert codes(ASKED.run(STARTER, context)) == ["unfilled"] * 2


def test_what_is_wrong_with_the_part_that_is_written_is_still_told(context):
    wrong = grade(ASKED, STARTER.replace("    ...", "    return 3 * x"), context=context)
    assert codes(wrong) == ["unfilled", "values"]
    broken = grade(ASKED, STARTER.replace("    ...", "    return 3 *"), context=context)
    assert codes(broken) == ["exception", "unfilled"]


def test_a_right_answer_may_keep_it(context):
    assert codes(grade(ASKED, STARTER + SOLUTION, context=context)) == []


@pytest.mark.parametrize(
    ("starter", "program", "lines"),
    [
        ("def f():\n    ...", "import math\r\ndef f():\r\n\r\n    ...\r\nprint(f())", [4]),
        ("def f():\n    ...", "def f():\n    # Later.\n    ...", [3]),
        ("def f():\n    ...", "def f():\n    ...\n    return 1", []),
        ("def f():\n    ...", "def f():\n    print(1)\n    ...", []),
        ("def f():\n    ...\n    return y", "def f():\n    ...\n    return y", [2]),
        ("def f():\n    ...\n    return y", "def f():\n    ...\n    y = 1\n    return y", []),
        ("def f():\n    return ...", "def f():\n    y = 1\n    return ...", [3]),
        ("y = x[..., 0]\nprint('...')", "y = x[..., 0]\nprint('...')", []),
        ("", "y = ...", []),
    ],
)
def test_which_lines_count(starter, program, lines):
    assert placeholders_left(starter, program) == lines
