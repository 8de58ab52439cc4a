"""The lessons that ship with Kavra, read once for all of these tests."""

from pathlib import Path

import pytest

from kavra_grader.files.course import load_course
from kavra_grader.question_types import load_question, template_of
from kavra_platform.authoring.bundled import with_drawn_pools

LANGUAGES = ("en", "tr")
FOLDER = Path(__file__).parents[2] / "lessons/transformers"
COURSE = with_drawn_pools(load_course(FOLDER), FOLDER)
LESSONS = list(COURSE.lessons.values())


def variants(lesson, name):
    """A question without `params` is its own only variant."""
    if not (template := template_of(lesson.source_of(name), lesson.language)):
        return [lesson.questions[name]]
    return [load_question(template.source_of(each), lesson.language) for each in template.pool]


VARIANTS = {name: variants(lesson, name) for lesson in LESSONS for name in lesson.questions}
QUESTIONS = [each[0] for each in VARIANTS.values() if each]


def each(name, values):
    return pytest.mark.parametrize(name, values, ids=lambda value: value.id)


def of_type(name):
    return [question for question in QUESTIONS if question.type == name]


EXERCISES = {exercise.id: exercise for exercise in of_type("code")}
