"""Each cookbook exercise accepts right answers in other styles, and refuses likely wrong ones."""

import re
import tomllib
from pathlib import Path

import pytest

from kavra_grader.check import check_path
from kavra_grader.files.course import load_course
from kavra_grader.grading import grade_answer

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "lessons/cookbook"
EXERCISES = {
    name: question
    for lesson in load_course(FOLDER).lessons.values()
    for name, question in lesson.questions.items()
}
ANSWERS = {
    name: answers
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for name, answers in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def answers(kind):
    cases = [
        pytest.param(name, f"import numpy as np\n{program}", id=f"{name}-{style}")
        for name, by_kind in ANSWERS.items()
        for style, program in by_kind[kind].items()
    ]
    return pytest.mark.parametrize(("name", "program"), cases)


def test_every_exercise_has_answers_and_a_line_in_the_manual():
    manual = (ROOT / "docs/authors/cookbook.md").read_text(encoding="utf-8")
    assert set(ANSWERS) == {name for name, each in EXERCISES.items() if each.needs_sandbox}
    assert set(EXERCISES) == set(re.findall(r"\[`([a-z-]+)`\]", manual))


def test_the_course_has_no_error_or_warning(context):
    assert [str(problem) for problem in check_path(FOLDER, context)] == []


@answers("right")
def test_a_right_answer_is_correct(name, program, context):
    result = grade_answer(EXERCISES[name], program, "en", context)
    assert result.verdict == "correct", [item.message.get("en") for item in result.feedback]


@answers("wrong")
def test_a_wrong_answer_is_refused(name, program, context):
    result = grade_answer(EXERCISES[name], program, "en", context)
    assert result.verdict in ("wrong", "partial", "invalid")
