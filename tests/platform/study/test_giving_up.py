"""A way out for a stuck learner, which is never a way to points or to a class's keys."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
from kavra_platform.submissions.models import GiveUp, Submission
from tests.platform.conftest import Guest, Person, assign, text_of
from tests.support import decoder

SOLUTION = "allowed = np.tril"
EARLIER = (
    "{id: a, type: code, prompt: P, provides: [f], solution: 'def f(x): return x + 41', "
    "tests: [{name: T, call: f(1)}]}"
)
LATER = "{id: b, type: code, prompt: P, uses: [f], solution: print(f(1))}"


def give_up(person, slug=decoder.EXERCISE):
    return person.answer(slug, "give-up/").status_code


def sees_solution(person):
    page = person.get(decoder.LESSON).text
    return 'class="key"' in page[page.index(f'id="{decoder.EXERCISE}"') :].split("</section>")[0]


def allow(klass):
    Class.objects.filter(pk=klass.pk).update(may_give_up=True)


def test_a_class_allows_it_only_when_its_teacher_says_so(klass, teacher, learner):
    assert (give_up(learner), sees_solution(learner)) == (409, False)
    form = {"name": "Fall", "time_zone": "Europe/Istanbul", "joinable": "on", "may_give_up": "on"}
    teacher.post(f"/classes/{klass.slug}/settings/", save="", **form)
    assert "Let learners give questions up" in text_of(teacher.get(f"/classes/{klass.slug}/audit/"))
    assert "Stuck?" in learner.get(decoder.LESSON).text
    assert (give_up(learner), give_up(learner), sees_solution(learner)) == (204, 204, True)
    page = teacher.get(f"/classes/{klass.slug}/learners/{learner.enrolment.pk}/")
    assert "Gave up, and could see the solution" in text_of(page)


@pytest.mark.parametrize("terms", [{}, {"attempts": 2}, {"scoring": "last"}])
def test_later_answers_earn_nothing_and_earlier_ones_keep_their_points(klass, learner, terms):
    allow(klass)
    assign(klass, **terms)
    learner.answer("mix-values", blank=["3", "999"])
    total = lambda: text_of(learner.get(f"/classes/{klass.slug}/mine/")).split("Total")[1][:12]  # noqa: E731
    before = total()
    assert give_up(learner, "mix-values") == 204
    key = Submission.objects.get().version.spec.right_answer()
    reply = learner.answer("mix-values", blank=key)
    assert 'data-verdict="correct"' in reply.text
    assert "Submit it again" not in reply.text + learner.get(decoder.LESSON).text
    assert total() == before


@pytest.mark.parametrize("reveal", ["deadline", "never"])
def test_it_does_not_override_a_rule_that_holds_answers_back(klass, learner, reveal):
    Class.objects.update(may_give_up=True, reveal=reveal)
    assert give_up(learner) == 409


def test_not_before_the_lesson_opens(klass, learner):
    allow(klass)
    assign(klass, opens_at=timezone.now() + timedelta(days=1))
    assert give_up(learner) == 409


def test_an_outsider_may_only_in_a_bundled_lesson_that_no_class_is_working_on(klass):
    assert give_up(Guest()) == 409
    Course.objects.update(bundled=True)
    assert give_up(Guest()) == 204
    assignment = assign(klass, due_at=timezone.now() + timedelta(days=1))
    assert (give_up(Guest()), give_up(Person("second"))) == (409, 409)
    assignment.due_at -= timedelta(days=2)
    assignment.save()
    assert give_up(Guest()) == 204


def test_a_guests_record_follows_them_into_their_account(course):
    Course.objects.update(bundled=True)
    give_up(guest := Guest())
    guest.client.post(
        "/accounts/signup/",
        {"name": "A", "email": "a@example.org", "password1": "a long enough phrase"},
    )
    assert GiveUp.objects.get().learner.email == "a@example.org"


def test_a_later_exercise_runs_without_the_solution_and_is_submitted_with_it(sync, slot):
    sync(one=f"{EARLIER}, {LATER}")
    Course.objects.update(bundled=True)
    learner = Person("learner")

    def outcome(slug, program, mode):
        reply = learner.answer(slug, program=program, mode=mode)
        slot.work()
        return (
            reply
            if reply.status_code == 409
            else learner.get(Submission.objects.last().get_absolute_url())
        )

    spying = "import inspect\nprint(inspect.getsource(f))\nprint(f(1))"
    stubbed = text_of(outcome("b", spying, "run"))
    assert ("not written yet" in stubbed, "41" in stubbed) == (True, False)
    outcome("a", "def f(x): return 700 + x", "submit")
    assert "701" in text_of(outcome("b", "print(f(1))", "run"))
    assert outcome("b", "print(f(1))", "submit").status_code == 409
    assert give_up(learner, "a") == 204
    assert 'data-verdict="correct"' in outcome("b", "print(f(1))", "submit").text


@pytest.mark.parametrize(("reveal", "is_shown"), [("solved", True), ("deadline", False)])
def test_a_right_program_brings_the_sample_solution_where_keys_are_open(
    klass, learner, slot, reveal, is_shown
):
    Class.objects.update(reveal=reveal)
    learner.submit(decoder.RIGHT)
    slot.work()
    assert (
        SOLUTION
        in text_of(learner.get(Submission.objects.get().get_absolute_url())).replace(" . ", ".")
    ) == is_shown


def test_submit_is_disabled_without_attempts_and_points_are_shown(klass, learner):
    assign(klass, attempts=1).questions.filter(question__slug="mask-fill").update(points=7.5)
    learner.answer("mask-fill", blank="nan")
    page = learner.get(decoder.LESSON).text
    spent, other = (
        page.split(f'id="{slug}"')[1].split("</section>")[0] for slug in ("mask-fill", "mix-values")
    )
    assert ("disabled" in spent, "disabled" in other, "Points: 7.5" in spent) == (True, False, True)
