"""The sample answers in cases/, on both back ends."""

import tomllib
from pathlib import Path

import pytest

from kavra_grader.context import GradingContext
from kavra_grader.files.lesson import load_lesson
from tests.grader.questions import codes, grade

FOLDER = Path(__file__).parent / "cases"
CASES = tomllib.loads((FOLDER / "answers.toml").read_text(encoding="utf-8"))["case"]


@pytest.fixture(scope="module")
def questions():
    return load_lesson(FOLDER / "lesson.yaml").questions


@pytest.fixture(scope="module")
def backend_context(sandbox):
    return GradingContext(sandbox)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['question']}: {case['why']}")
def test_case(case, questions, backend_context):
    asked = questions[case["question"]]
    result = grade(asked, case["answer"], case.get("language", "en"), backend_context)
    assert result.verdict == case["verdict"]
    if "score" in case:
        assert result.score == pytest.approx(case["score"])
    if "code" in case:
        assert case["code"] in codes(result)
    if "mistake" in case:
        assert (result.mistake or "") == case["mistake"]


@pytest.mark.parametrize("language", ["en", "tr"])
def test_each_questions_own_right_answer_is_correct_and_can_be_described(
    questions, context, language
):
    for question in questions.values():
        answer = question.parse_stored(question.right_answer(), language)
        assert question.grade(answer, language, context).verdict == "correct"
        assert question.describe(answer, language).strip()
