"""Builds small code questions, and grades answers to them in the real sandbox."""

from textwrap import dedent

from kavra_grader.grading import grade_answer
from kavra_grader.question_types import load_question

NUMPY = "import numpy as np\n"


def program(source):
    source = dedent(source)
    return source if "import" in source else NUMPY + source


def question(solution, **keys):
    source = {"id": "q", "type": "code", "prompt": "Solve it.", "solution": program(solution)}
    return load_question(source | keys, "en")


def calling(solution, call, *setups, **keys):
    """The first setup is shown, and the others are hidden."""
    tests = [
        {"name": f"Test {index}", "setup": setup, "call": call, "hidden": index > 0}
        for index, setup in enumerate(setups)
    ]
    return question(solution, tests=tests, **keys)


def grade(context, asked, answer):
    return grade_answer(asked, program(answer), "en", context)


def outcome(context, asked, answer):
    """The mistake's id, `correct`, or None for a wrong answer with no name."""
    result = grade(context, asked, answer)
    assert result.verdict not in ("failed", "invalid")
    return result.mistake or ("correct" if result.verdict == "correct" else None)


def outcomes(context, asked, answers):
    """Pairs of what was wanted and what came out, for the answers where they differ."""
    found = ((wanted, outcome(context, asked, answer), answer) for wanted, answer in answers)
    return [entry for entry in found if entry[0] != entry[1]]


def said(context, asked, answer):
    return grade(context, asked, answer).feedback[0].message.get("en")
