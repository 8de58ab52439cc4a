from datetime import timedelta

import pytest
from django.db.models import Count, F, Max
from django.utils import timezone

from kavra_grader.context import GradingContext
from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class, Extension
from kavra_platform.core.exceptions import Refused
from kavra_platform.courses.models import Course
from kavra_platform.demo.populate import populate_demo
from kavra_platform.demo.removal import remove
from kavra_platform.grading.models import Ticket
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.study.models import HintUse
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import BLANK, Person, answered, enrol

CHOICE = (
    "{id: %s, type: choice, prompt: P, hints: [H], options: [{text: a, correct: true}, {text: b}]}"
)
CODE = r"""{id: sums, type: code, prompt: P, hints: [H],
  solution: "import numpy as np\ndef sums(x):\n    return x.sum(axis=1)\n",
  tests: [{name: N, setup: "x = rng.normal(size=(3, 4))", call: "sums(x)"}],
  mistakes: [{id: mean, replace: [".sum(", ".mean("], say: S}]}"""


@pytest.fixture
def graded(slot, monkeypatch):
    """The programs that went through the queue. Here the test's own thread works it."""
    programs = []

    def wait_for_queue(done, slots):
        programs.extend(Submission.objects.filter(result=None).values_list("answer", flat=True))
        while not done():
            slot.work()

    monkeypatch.setattr("kavra_platform.demo.graded_answers.wait_for_queue", wait_for_queue)
    return programs


@pytest.fixture
def plain(sync, graded):
    sync(one=BLANK % "12", two=CHOICE % "x", three=CHOICE % "y", exam=CHOICE % "z")
    return Course.objects.get()


def test_simulated_answers_have_the_real_graders_results(sync, graded, local_sandbox):
    sync(one=CODE, two=CHOICE % "x", three=CHOICE % "y")
    klass = populate_demo(Course.objects.get(), 120)
    assert len(graded) == len(set(graded)) == 6
    results = Result.objects.filter(submission__question__slug="sums")
    assert set(results.values_list("verdict", "mistake")) == {
        ("correct", ""),
        ("wrong", "mean"),
        ("wrong", "wrong-axis"),
        ("wrong", ""),
        ("error", ""),
    }
    context = GradingContext(local_sandbox)
    for program, result in {each.submission.answer: each for each in results}.items():
        assert result.as_grade_result() == result.version.spec.grade(program, "en", context)
    assert (klass.slug, klass.simulated, klass.joinable) == ("demo", True, False)
    assert (klass.sections.count(), klass.assignments.count()) == (3, 3)
    assert (Extension.objects.count(), Ticket.objects.count()) == (1, 0)


def test_the_learners_are_plainly_simulated_and_one_is_stuck_now(plain):
    klass, now = populate_demo(plain, 20), timezone.now()
    assert User.objects.count() == klass.enrolments.count() == 20
    user = klass.enrolments.get(number="00017").user
    assert (user.name, user.email) == ("Learner 017", "learner017@demo.invalid")
    assert all(user.simulated and not user.has_usable_password() for user in User.objects.all())
    assert not Submission.objects.filter(received_at__gt=now).exists()
    assert Submission.objects.filter(received_at__lt=now - timedelta(days=4)).exists()
    assert not Result.objects.exclude(graded_at=F("submission__received_at")).exists()
    assert HintUse.objects.exists()
    exam = klass.assignments.get(duration__isnull=False)
    rows = Gradebook(klass, only=[exam.pk]).rows(klass.enrolments.all())
    assert (exam.sittings.count(), {row.earned for row in rows}) == (20, {0, 1})
    lately = Submission.objects.filter(received_at__gt=now - timedelta(minutes=15))
    tries = lately.values_list("learner__name").annotate(Count("pk"), Max("result__score"))
    assert ("Learner 003", 5, 0) in tries


def test_a_second_run_replaces_the_first_and_leaves_real_people_alone(plain):
    real = Person("real")
    answered(real, "q", 1)
    User.objects.create_user("learner002@demo.invalid", name="Signed up with that address")
    populate_demo(plain, 8).staff.create(user=real.user, role="teacher")
    klass = populate_demo(plain, 5)
    assert (Class.objects.count(), klass.enrolments.count(), User.objects.count()) == (1, 5, 7)
    assert klass.staff.get().user == real.user
    assert remove() == (5, None)
    assert (Class.objects.count(), User.objects.count()) == (0, 2)
    assert Submission.objects.get().learner == real.user


def test_a_demo_that_a_real_learner_has_joined_is_not_replaced(plain):
    real = enrol(populate_demo(plain, 3), Person("real"))
    with pytest.raises(Refused, match="holds real people"):
        populate_demo(plain, 3)
    assert remove() == (3, real.enrolment.klass)
    klass = Class.objects.get()
    assert (klass.simulated, klass.assignments.count()) == (False, 4)
    assert klass.enrolments.get() == real.enrolment
