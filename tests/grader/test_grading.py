"""Whatever arrives as an answer, grading gives a result."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kavra_grader.result import GradeResult
from tests.grader.questions import grade, question, said

BLANK = question("blank", text="____", answers=["a"])
CODE = question("code", solution="print(1)")
WITHOUT_SANDBOX = [
    BLANK,
    question("blank", code="____ ____", answers=[{"number": "1"}, {"shape": ["1"]}]),
    question("choice", options=[{"text": "a", "correct": "true"}, "1"]),
    question("match", pairs=[["a", "1"], ["1", "a"]]),
    question("order", lines=["a", "1"]),
    question("matrix", answer=[["1"]]),
]
STRINGS = st.text(st.characters()) | st.text("a1./e-,( ") | st.sampled_from(["a", "1", "\ud800"])
JSON = st.recursive(
    STRINGS | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(STRINGS, inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(JSON | st.lists(STRINGS, min_size=1, max_size=2), st.sampled_from(["en", "tr", "", "??"]))
def test_any_json_gets_a_verdict_that_can_be_stored(answer, language):
    for asked in WITHOUT_SANDBOX:
        result = grade(asked, answer, language)
        assert result.verdict != "failed"
        assert GradeResult.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize("asked", [*WITHOUT_SANDBOX, CODE], ids=lambda asked: asked.type)
@pytest.mark.parametrize("answer", ["#" * 65537, ["ş" * 33000], ["a"] * 20000], ids=len)
def test_an_answer_over_the_limit_is_refused_by_name(asked, answer):
    result = grade(asked, answer)
    assert result.verdict == "invalid"
    assert "64 KB" in said(result)
    assert "64 KB" in said(result, "tr")


def test_a_program_at_the_limit_is_graded(context):
    assert grade(CODE, "print(1)\n".ljust(65536, "#"), context=context).verdict == "correct"


def test_deep_nesting_is_the_answers_fault():
    answer = []
    for _ in range(20000):
        answer = [answer]
    assert grade(BLANK, answer).verdict == "invalid"
