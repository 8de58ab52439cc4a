"""Short ways to write a question and to read a result."""

from kavra_grader.grading import grade_answer
from kavra_grader.question_types import load_question

NUMPY = "import numpy as np\n"


def question(kind, language="en", **keys):
    return load_question({"id": "q", "type": kind, "prompt": "Why?", **keys}, language)


def grade(asked, answer, language="en", context=None):
    return grade_answer(asked, answer, language, context)


def codes(result):
    return [item.code for item in result.feedback]


def said(result, language="en"):
    return "\n".join(item.message.get(language) for item in result.feedback)
