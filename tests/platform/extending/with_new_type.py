"""The type `truth` works everywhere. test_extending.py runs this file."""

import json

from django.contrib.staticfiles import finders

from kavra_grader.authoring.json_schema import schema_text
from kavra_grader.authoring.scaffold import new_lesson
from kavra_grader.files.lesson import load_lesson
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
from kavra_platform.submissions.models import Result
from kavra_platform.teaching.new_class import start_class
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Person, assign, enrol, text_of

TRUTH = "{id: square, type: truth, prompt: Every matrix is square., holds: false}"


def test_a_new_lesson_and_the_json_schema_have_it(tmp_path):
    new_lesson(tmp_path / "one.yaml")
    assert "truth" in [each.type for each in load_lesson(tmp_path / "one.yaml").questions.values()]
    assert '"holds"' in schema_text()


def test_a_learner_answers_it_on_the_page_and_a_teacher_sees_that(sync):
    sync(one=TRUTH)
    learner, teacher = Person("learner"), Person("teacher", is_teacher=True)
    klass = start_class(Class(name="Fall", course=Course.objects.get()), teacher.user)
    enrol(klass, learner)
    assign(klass, "one")

    page = learner.get("/courses/c/one/").text
    assert 'name="holds"' in page
    assert page.index("/static/questions/truth/widget.js") < page.index("/static/study/lesson.js")
    assert finders.find("questions/truth/widget.js")
    assert "True or false?" in text_of(learner.get("/courses/c/one/read"))

    assert "Say whether the statement is true." in text_of(learner.answer("square"))
    learner.answer("square", holds="yes")
    learner.answer("square", holds="no")
    assert list(Result.objects.order_by("pk").values_list("score", flat=True)) == [0, 1]
    assert 'value="no" checked' in learner.get("/courses/c/one/").text
    assert "It is true." in text_of(teacher.get(f"/classes/{klass.slug}/questions/square/"))


def test_a_program_answers_it_through_the_api(sync):
    sync(one=TRUTH)
    api = Caller(Person("learner"))
    assert "TruthForm" in json.dumps(api.get("/openapi.json"))
    assert api.questions("/courses/c/lessons/one")["square"]["form"] == {"type": "truth"}
    assert api.answer("square", False, course="/courses/c").json()["result"]["verdict"] == "correct"
