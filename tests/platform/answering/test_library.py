"""An exercise runs with the learner's own earlier functions."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.courses.models import Course, Question
from kavra_platform.regrades import actions
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.submissions.models import Submission
from kavra_sandbox import Job
from tests.platform.conftest import Person, answered, assign, enrol, text_of
from tests.support.site import verdict_in

DOUBLE = """{id: double, type: code, prompt: P, provides: [double],
  solution: "def double(x): return 2 * x  # the key", tests: [{name: T, call: double(1)}]}"""
SQUARE = """{id: square, type: code, prompt: P, provides: [square],
  solution: "def square(x): return x * x", tests: [{name: T, call: square(3)}]}"""
TWICE = "{id: twice, type: code, prompt: P, uses: [%s], solution: 'print(double(double(%s)))'}"
OWN = "def double(x):\n    # mine\n    return x + x"
ANSWER = "print(double(double(3)))"


@pytest.fixture
def learner(sync):
    sync(one=f"{DOUBLE}, {SQUARE}", two=TWICE % ("double", 3))
    return Person("learner")


@pytest.fixture
def send(learner, slot):
    def send(slug, program, **form):
        reply = learner.answer(slug, program=program, **form)
        slot.work()
        waited = reply.status_code == 202
        return learner.get(Submission.objects.latest("pk").get_absolute_url()) if waited else reply

    return send


def test_without_the_function_the_page_leads_to_its_exercise(learner, send):
    send("double", "def double(x): return 7")
    link = 'href="/courses/c/questions/double/"'
    reply = send("twice", ANSWER)
    assert (reply.status_code, link in reply.text) == (409, True)
    assert "Solve this first" in learner.get("/courses/c/two/").text
    assert learner.get("/courses/c/questions/double/").url == "/courses/c/one/#double"
    assert not Submission.objects.filter(question__slug="twice").exists()


def test_the_latest_accepted_version_runs_and_is_recorded(learner, send):
    send("double", "def double(x): return 2 * x")
    send("double", OWN)
    accepted = Submission.objects.latest("pk")
    send("double", "def double(x): return 7")
    peek = "import inspect; print(inspect.getsource(double))"
    assert "# mine" in send("twice", peek, mode="run").text
    assert verdict_in(send("twice", ANSWER)) == "correct"
    assert Submission.objects.latest("pk").library == {"double": accepted.pk}
    assert "Your version" in learner.get("/courses/c/two/").text


def test_a_classmates_function_is_no_help(learner, send, slot):
    Person("classmate").answer("double", program=OWN)
    slot.work()
    assert send("twice", ANSWER).status_code == 409


def test_the_solution_stands_in_only_where_it_is_open(learner, send):
    Course.objects.update(reveal="always")
    assert verdict_in(send("twice", ANSWER)) == "correct"
    assert Submission.objects.get().library == {"double": None}


def test_an_error_in_an_earlier_function_leads_to_its_lesson(send):
    assert verdict_in(send("double", "def double(x):\n    return {1: 2}[x]")) == "correct"
    reply = send("twice", ANSWER)
    assert verdict_in(reply) == "error"
    assert 'data-code="library"' in reply.text
    assert 'href="/courses/c/questions/double/"' in reply.text


def test_it_all_downloads_as_one_file_that_runs(learner, send, local_sandbox):
    send("double", OWN)
    send("twice", "print(1)")
    wrong = f"/submissions/{Submission.objects.latest('pk').pk}/program.py"
    reply = send("twice", ANSWER)
    address = f"/submissions/{Submission.objects.latest('pk').pk}/program.py"
    assert address in reply.text
    file = learner.get(address)
    assert file["Content-Disposition"] == 'attachment; filename="twice.py"'
    assert ("# mine" in file.text, "the key" in file.text) == (True, False)
    assert local_sandbox.run(Job(file.text)).stdout == "12\n"
    assert [learner.get(wrong).status_code, Person("b").get(address).status_code] == [404, 404]


@pytest.mark.parametrize(("uses", "verdict"), [("double", "correct"), ("double, square", "wrong")])
def test_a_regrade_uses_what_was_recorded_and_never_more(send, sync, slot, uses, verdict):
    send("double", OWN)
    send("twice", "print(double(double(4)))")
    answer = Submission.objects.latest("pk")
    assert "Correct" in text_of(send("double", "def double(x): return x + 1"))
    sync(one=f"{DOUBLE}, {SQUARE}", two=TWICE % (uses, 4))
    regrade = actions.start(Question.objects.get(slug="twice"), None)
    slot.work()
    actions.apply(regrade, None, never_lower=False)
    assert Submission.objects.get(pk=answer.pk).result.verdict == verdict


@pytest.fixture
def klass(learner):
    made = Course.objects.get().classes.create(slug="k", name="K")
    enrol(made, learner)
    return made


def test_the_solution_of_a_lesson_that_is_still_shut_does_not_stand_in(klass, send):
    Course.objects.update(reveal="always")
    assign(klass, "one", opens_at=timezone.now() + timedelta(days=1))
    assert send("twice", ANSWER).status_code == 409


def test_using_up_ones_attempts_costs_the_points_but_blocks_no_later_exercise(klass, learner, send):
    assign(klass, "one", attempts=1)
    send("double", "def double(x): return 7")
    assert [verdict_in(send("double", OWN)), verdict_in(send("twice", ANSWER))] == ["correct"] * 2
    assert Gradebook(klass).row_of(learner.enrolment).earned == 0


def test_ones_own_function_goes_before_a_guests(learner, send):
    send("double", OWN)
    own = Submission.objects.get()
    answered(learner, "double", 1, as_guest=True)
    send("twice", ANSWER)
    assert Submission.objects.latest("pk").library == {"double": own.pk}


@pytest.mark.parametrize("files", [{}, {"two": "{text: T}", "drafts": ["two"]}], ids=len)
def test_publishing_says_whose_grades_lose_a_lesson(klass, sync, files):
    assign(klass, "two")
    changes = sync(one=f"{DOUBLE}, {SQUARE}", dry_run=True, **files)
    assert "Leave “two” out of the grades of the class “K”, until it is back" in changes
