"""Each exercise takes a right answer in another style, model-written from its prompt alone."""

from pathlib import Path

from kavra_grader.grading import grade_answer
from kavra_grader.script.assembly import as_script
from kavra_sandbox import Job, Limits, Status

from .bundled import EXERCISES, each

ANSWERS = {
    path.stem: path.read_text(encoding="utf-8")
    for path in Path(__file__).with_name("second_answers").glob("[a-z]*.py")
}


def test_every_exercise_has_one():
    assert set(ANSWERS) == set(EXERCISES)


@each("exercise", EXERCISES.values())
def test_it_is_correct_on_a_library_of_second_answers(exercise, context):
    own = exercise.with_library(ANSWERS)
    assert all(part.program == ANSWERS[part.question] for part in own.parts_in_use())
    result = grade_answer(own, ANSWERS[exercise.id], "en", context)
    assert result.verdict == "correct", [item.message.get("en") for item in result.feedback]


def test_the_downloaded_capstone_writes_the_same_text(context):
    exercise = EXERCISES["write-text"]
    script = as_script(exercise.with_library(ANSWERS), ANSWERS[exercise.id])
    assert "class Linear" in script
    outcome = context.sandbox.run(Job(script, limits=Limits(seconds=20)))
    assert (outcome.status, outcome.stdout) == (Status.OK, exercise.expected)
