"""Practice and "the last attempt", as a learner meets them."""

import pytest

from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Question
from kavra_platform.roster.enrolments import edit
from kavra_platform.submissions.models import Submission
from tests.platform.api.conftest import Caller
from tests.platform.conftest import accept, assign, text_of
from tests.platform.scoring.conftest import DAY, HOUR, send, total

LESSON, AGAIN = "/courses/c/one/", "Submit it again to make it count"


def is_solved(person):
    return 'card solved" id="p"' in " ".join(person.get(LESSON).text.split())


def test_after_an_extension_all_attempts_are_still_there(klass, learner, clock):
    assignment = assign(klass, "one", due_at=clock.now + HOUR, attempts=2)
    clock.now += DAY
    assert "No answer counts" in send(learner, clock, "p", "x", "y", "a").text
    assignment.extensions.create(enrolment=learner.enrolment, due_at=clock.now + DAY)
    page = text_of(learner.get(LESSON))
    assert ("Attempts left: 2" in page, AGAIN in page) == (True, True)
    assert total(klass, learner) == (None, 5)
    reply = text_of(send(learner, clock, "p", "a"))
    assert ("Fall: 2 / 2 · Best attempt" in reply, AGAIN in reply) == (True, False)


def test_an_extension_after_the_fact_counts_what_came_just_too_late(klass, learner, clock):
    assignment = assign(klass, "one", due_at=clock.now + HOUR, attempts=1)
    clock.now += 2 * HOUR
    send(learner, clock, "p", "a")
    clock.now += DAY
    assignment.extensions.create(enrolment=learner.enrolment, due_at=assignment.due_at + 2 * HOUR)
    assert total(klass, learner) == (2, 5)
    assert "Practice that raised the score" in learner.get("/classes/fall/mine/").text


@pytest.mark.parametrize("change", ["extension", "due", "rule"])
def test_it_never_becomes_the_last_attempt(klass, learner, clock, change):
    scoring = "best" if change == "rule" else "last"
    assignment = assign(klass, "one", due_at=clock.now + HOUR, scoring=scoring)
    send(learner, clock, "p", "a")
    clock.now += DAY
    send(learner, clock, "p", "x")
    if change == "extension":
        assignment.extensions.create(enrolment=learner.enrolment, due_at=clock.now + DAY)
    else:
        klass.assignments.update(due_at=None, scoring="last")
    assert (total(klass, learner), is_solved(learner)) == ((2, 5), True)


def test_work_from_before_the_assignment_uses_no_attempt(klass, learner, clock):
    klass.practice_lessons.add(klass.course.lessons.get(slug="one"))
    send(learner, clock, "p", "x", "y")
    send(learner, clock, "q", "a", "x")
    assign(klass, "one", attempts=1, scoring="last")
    assert total(klass, learner) == (3, 5)
    send(learner, clock, "p", "a")
    assert total(klass, learner) == (5, 5)


def test_replacing_a_last_attempt_is_asked_first_and_takes_solved_away(
    klass, learner, teacher, clock
):
    assign(klass, "one", scoring="last")
    assert [learner.answer("p", blank=typed).status_code for typed in "xa"] == [200, 200]
    asked = learner.answer("p", blank="y")
    assert (asked.status_code, Submission.objects.count()) == (409, 2)
    assert "can lower your grade. Fall: 2 / 2 Submit it anyway" in text_of(asked)
    assert 'data-solved="false"' in learner.answer("p", blank="y", replace="").text
    assert (total(klass, learner), is_solved(learner)) == ((0, 5), False)
    assert "0 of 2 solved" in learner.get("/courses/c/").text
    overview = teacher.get("/classes/fall/").context["progress"]
    assert [each.total for each in overview.learners] == [0]


def test_a_program_that_calls_the_api_is_not_asked(klass, learner):
    assign(klass, "one", scoring="last")
    api = Caller(learner)
    assert [api.answer("p", [one], course="/courses/c").status_code for one in "ax"] == [201, 201]


def test_a_score_set_in_the_class_is_progress_everywhere(klass, learner, teacher, clock):
    assign(klass, "one")
    send(learner, clock, "p", "x", "y", "z")
    assert teacher.get("/classes/fall/stuck/").context["learners"] == 1
    learner.enrolment.overrides.create(
        question=Question.objects.get(slug="p"), score=1, reason="Oral"
    )
    assert is_solved(learner)
    assert "Fall: 2 / 2 · Set by hand Oral" in text_of(learner.get(LESSON))
    assert "1 of 2 solved" in learner.get("/progress/").text
    assert Caller(learner).get("/courses/c/progress")["total"]["earned"] == 2
    assert teacher.get("/classes/fall/").context["progress"].learners[0].total == 1
    assert teacher.get("/classes/fall/stuck/").context["learners"] == 0


def test_nobody_is_stuck_for_a_limit_that_they_have_not_reached(klass, learner, teacher, clock):
    assignment = assign(klass, "one", attempts=1)
    send(learner, clock, "p", "x")
    assert teacher.get("/classes/fall/stuck/").context["learners"] == 1
    assignment.extensions.create(enrolment=learner.enrolment, extra_attempts=1)
    assert teacher.get("/classes/fall/stuck/").context["learners"] == 0


def test_a_key_copied_after_the_deadline_earns_nothing_by_an_extension(
    klass, learner, assistant, clock
):
    Class.objects.update(reveal="deadline")
    page = assign(klass, "one", due_at=clock.now + HOUR).get_absolute_url()
    clock.now += DAY
    assert 'class="key"' in learner.get(f"{LESSON}read").text
    send(learner, clock, "p", "a")
    fields = {"enrolment": learner.enrolment.pk, "due_at": clock.typed(DAY), "extra_attempts": 0}
    asked = assistant.post(page, extend="", **{f"extension-{k}": v for k, v in fields.items()})
    assert "what they send from now on does: learner" in text_of(asked)
    accept(assistant, asked)
    assert (learner.enrolment.extensions.count(), total(klass, learner)) == (1, (None, 5))


def test_a_move_to_another_section_keeps_what_its_extension_earned(klass, learner, teacher, clock):
    learner.enrolment.section = section = klass.sections.create(name="A")
    learner.enrolment.save()
    for name, opens_at in (("one", None), ("two", clock.now + 2 * DAY)):
        assignment = assign(klass, name, opens_at=opens_at, due_at=(opens_at or clock.now) + HOUR)
        assignment.extensions.create(section=section, due_at=clock.now + 3 * DAY)
    clock.now += DAY
    send(learner, clock, "p", "a")
    learner.enrolment.section = klass.sections.create(name="B")
    edit(learner.enrolment, teacher.user)
    assert (total(klass, learner), learner.enrolment.extensions.count()) == ((2, 6), 1)
