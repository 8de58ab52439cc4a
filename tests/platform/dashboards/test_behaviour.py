"""Programs go through the real grader here."""

import pytest

from kavra_platform.courses.models import Course
from kavra_platform.dashboards.misconceptions import with_follow_up, wrong_answer_groups
from kavra_platform.dashboards.scope import Scope
from kavra_platform.submissions.models import Result
from tests.platform.conftest import answered, text_of

EXERCISE = """{id: twice, type: code, prompt: P, solution: "def f(x):\\n    return 2 * x",
    tests: [{name: T, call: "f(1.5)"}, {name: U, call: "f(0.0)"}]}"""
ALIKE = [
    ["def f(x):\n    return 3 * x", "f = lambda y: y + y + y - 1e-12\nprint('debugging')"],
    ["def f(x):\n    return 4 * x"],
    ["def f(x):\n    return y", "\n\ndef f(value):\n    return 2 * valeu"],
    ["def f(x):\n    return x[0]"],
    ["def f(x:", "x = = 1"],
    ["print(a)", "print(1)\nb + 1"],
    ["1 / 0"],
]


@pytest.fixture
def course(sync):
    sync(one=EXERCISE)
    return Course.objects.get()


def test_programs_are_grouped_by_what_they_do(klass, teacher, pupil, context):
    spec, digests = klass.course.questions.get().version.spec, []
    for programs in ALIKE:
        digests.append(set())
        for program in programs:
            sent = answered(pupil(f"p{klass.enrolments.count()}"), "twice", 0, answer=program)
            sent.result.delete()
            digests[-1].add(Result.record(sent, spec.grade(program, "en", context)).behaviour)
    assert [len(alike) for alike in digests] == [1] * 7
    assert len(set().union(*digests)) == 7
    shown = with_follow_up(scope := Scope(klass), wrong_answer_groups(scope))
    assert [each.sample.answer for each in shown] == [ALIKE[n][1] for n in (5, 4, 2, 0)]
    page = text_of(teacher.get("/classes/fall/misconceptions/"))
    assert page.count("2 of 11 sent a program that behaves like this") == 4
    assert "valeu" in page
