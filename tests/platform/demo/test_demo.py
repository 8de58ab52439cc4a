import re
import shutil
from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import Count, F, Max
from django.urls import reverse
from django.utils import timezone

from kavra_grader.context import GradingContext
from kavra_grader.files.course import load_path
from kavra_platform.accounts.models import User
from kavra_platform.authoring.sync import sync as sync_files
from kavra_platform.classes.models import Class, Extension, FrozenRow
from kavra_platform.core.exceptions import Refused
from kavra_platform.courses.models import Course
from kavra_platform.demo.console import make_demo
from kavra_platform.demo.populate import populate_demo
from kavra_platform.demo.removal import remove
from kavra_platform.grading.models import Ticket
from kavra_platform.mail.models import Mail
from kavra_platform.rubrics.models import RubricMark
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.study.models import HintUse
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import BLANK, Person, answered, course_files, enrol, text_of
from tests.support.services import free_port
from tests.support.site import ROOT

ADMIN = {"is_staff": True, "is_superuser": True}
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
    assert (exam.sittings.count(), {row.grades[0].earned for row in rows}) == (20, {0, 1})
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


@pytest.fixture
def with_cookbook(plain, monkeypatch, tmp_path_factory):
    """`make_demo` takes the plain course, and the one lesson of the cookbook that it needs."""
    folder = tmp_path_factory.mktemp("cookbook")
    shutil.copy(ROOT / "lessons/cookbook/explaining.yaml", folder)
    (folder / "course.yaml").write_text(course_files("cookbook", explaining="")["course.yaml"])
    sync_files(load_path(folder))
    monkeypatch.setattr("kavra_platform.demo.console.sync_bundled", lambda: None)
    monkeypatch.setattr("kavra_platform.demo.console.COURSE", plain.slug)


def row_counts():
    """Without the caches and counters of grading, and the courses that it reads."""
    models = apps.get_models(include_auto_created=True)
    kept = ("grading", "operations", "courses")
    return {m._meta.label: m._base_manager.count() for m in models if m._meta.app_label not in kept}


def test_the_seminar_is_being_marked_and_has_messages(with_cookbook, capsys):
    make_demo(48)
    address = re.search(r"marking by hand, open (\S+)", capsys.readouterr().out)[1]
    seminar, admin = Class.objects.get(slug="demo-seminar"), Person("admin", **ADMIN)
    assert (seminar.simulated, seminar.joinable, seminar.enrolments.count()) == (True, False, 24)
    assert RubricMark.objects.filter(rubric__assignment__klass=seminar).count() == 3 * 8
    assert "Why keep a test set" in text_of(admin.get(address))
    assert [
        (each.kind, each.is_open, each.posts.count()) for each in seminar.threads.order_by("pk")
    ] == [
        ("question", True, 1),
        ("second_look", True, 1),
        ("question", False, 2),
    ]
    for thread in seminar.threads.all():
        page = admin.get(reverse("class_thread", args=[seminar.slug, thread.pk]))
        assert thread.posts.last().text in text_of(page)
    for klass in Class.objects.filter(slug__in=["demo", seminar.slug]):
        assert klass.announcements.get().title == "Office hours"
        assert "Midterm on paper" in text_of(
            admin.get(reverse("class_gradebook", args=[klass.slug]))
        )


def test_the_last_term_is_marked_closed_and_archived(with_cookbook):
    make_demo(10)
    past = Class.objects.get(slug="demo-last-term")
    assert (past.simulated, past.archived, bool(past.closed_at)) == (True, True, True)
    assert RubricMark.objects.filter(rubric__assignment__klass=past).count() == 3 * 5
    frozen = FrozenRow.objects.filter(enrolment__klass=past)
    assert [bool(row.letter) for row in frozen] == [True] * 5
    assert Class.objects.filter(closed_at=None).count() == 2


def test_simulated_learners_get_no_mail(with_cookbook, settings):
    settings.KAVRA_MAIL = {"host": "127.0.0.1", "port": free_port()}
    make_demo(4)
    assert (Mail.objects.count(), Ticket.objects.count()) == (0, 0)


def test_all_three_classes_are_replaced_and_removed_without_a_trace(with_cookbook):
    before = row_counts()
    make_demo(6)
    make_demo(4)
    sizes = Class.objects.filter(simulated=True).values_list("slug").annotate(Count("enrolments"))
    assert dict(sizes) == {"demo": 4, "demo-seminar": 2, "demo-last-term": 2}
    assert remove() == (4, None)
    assert row_counts() == before


def test_a_seminar_that_a_real_learner_has_joined_stays(with_cookbook):
    make_demo(4)
    real = enrol(Class.objects.get(slug="demo-seminar"), Person("real"))
    assert remove() == (4, None)
    seminar = Class.objects.get()
    assert (seminar.simulated, seminar.enrolments.get()) == (False, real.enrolment)
