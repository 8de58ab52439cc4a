"""`mask-fill`, `kv-source` and `mix-values` are worth a point each."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from kavra_platform.audit.models import Entry
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Question
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.submissions.models import Override, Result, Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Person, accept, answered, assign, enrol, queries, text_of
from tests.support import decoder
from tests.support.site import verdict_in

DUE = datetime(2026, 3, 10, 20, 59, tzinfo=UTC)
DAY, MINUTE, TICK = timedelta(days=1), timedelta(minutes=1), timedelta(microseconds=1)
LATE = {"due_at": DUE, "late_until": DUE + DAY, "late_percent": 60}


def earned(klass, person):
    return Gradebook(klass).row_of(person.enrolment).earned


@pytest.mark.parametrize(
    ("terms", "answers", "expected"),
    [
        ({}, [], None),
        ({}, [(DUE, 0)], 0),
        ({}, [(DUE, 1), (DUE + DAY, 0.5)], 1),
        ({"scoring": "last"}, [(DUE, 1), (DUE + DAY, 0.5)], 0.5),
        ({"due_at": DUE}, [(DUE, 1)], 1),
        ({"due_at": DUE}, [(DUE + MINUTE - TICK, 1)], 1),
        ({"due_at": DUE}, [(DUE + MINUTE, 1)], None),
        ({"due_at": DUE, "scoring": "last"}, [(DUE, 1), (DUE + MINUTE, 0)], 1),
        ({"opens_at": DUE}, [(DUE - TICK, 1), (DUE, 0.5)], 0.5),
        (LATE, [(DUE, 0.5), (DUE + DAY, 1)], 0.6),
        (LATE, [(DUE, 0.75), (DUE + MINUTE, 1)], 0.75),
        (LATE, [(DUE + MINUTE - TICK, 1)], 1),
        (LATE, [(DUE + DAY + MINUTE - TICK, 1)], 0.6),
        (LATE, [(DUE + DAY + MINUTE, 1)], None),
        ({"attempts": 2}, [(DUE, 0), (DUE + TICK, 0.5), (DUE + DAY, 1)], 0.5),
        ({"attempts": 1, "opens_at": DUE}, [(DUE - DAY, 0), (DUE, 1)], 1),
    ],
)
def test_what_counts(klass, learner, terms, answers, expected):
    assign(klass, **terms)
    for at, score in answers:
        answered(learner, "mask-fill", score, at)
    assert earned(klass, learner) == expected


def test_runs_reviews_faults_and_void_questions_count_for_nothing(klass, learner):
    assign(klass, attempts=1)
    answered(learner, "mask-fill", 0, mode="review")
    answered(learner, "mask-fill", 0, mode="run")
    Result.objects.filter(pk=answered(learner, "mask-fill", 0, DUE).pk).update(score=None)
    assert verdict_in(learner.answer("mask-fill", blank="inf")) == "correct"
    answered(learner, "kv-source", 1)
    Question.objects.filter(slug="kv-source").update(voided=True)
    row = Gradebook(klass).row_of(learner.enrolment)
    assert (row.earned, row.points) == (1, 9)


def test_the_time_of_receipt_decides_and_not_that_of_grading(klass, learner, slot):
    learner.submit(decoder.RIGHT)
    assign(klass, due_at=timezone.now())
    slot.work()
    assert earned(klass, learner) == 1


def test_moving_a_date_in_the_classs_time_zone_recomputes(klass, learner, teacher):
    page = f"/classes/fall/assignments/{assign(klass).pk}/"
    answered(learner, "mask-fill", 1, DUE)
    for due_in_istanbul, expected in [("2026-03-10T23:58", None), ("2026-03-10T23:59", 1)]:
        reply = teacher.post(page, save="", due_at=due_in_istanbul, late_percent=50, scoring="best")
        if not expected:
            assert "learner 00042 1 / 10 – / 10 Loses" in text_of(reply)
            assert earned(klass, learner) == 1
            accept(teacher, reply)
        assert earned(klass, learner) == expected
    assert "due 2026-03-10 23:59 +03" in str(Entry.objects.first())
    assert "10 Mar 2026, 23:59 UTC+03" in text_of(learner.get("/courses/transformers/"))


def test_extensions_move_the_late_time_too_and_never_take_away(klass, learner, classmate):
    section = klass.sections.create(name="A")
    other = enrol(klass, Person("other"))
    enrol(klass, classmate, section=section)
    assignment = assign(klass, **LATE)
    assignment.extensions.create(enrolment=learner.enrolment, due_at=DUE + 3 * DAY)
    assignment.extensions.create(section=section, due_at=DUE + 2 * DAY)
    assignment.extensions.create(enrolment=classmate.enrolment, due_at=DUE + DAY)
    people = (learner, classmate, other)
    for person in people:
        answered(person, "mask-fill", 1, DUE + 3 * DAY)
    assert [earned(klass, person) for person in people] == [1, 0.6, None]
    klass.assignments.update(due_at=DUE + 9 * DAY, late_until=None)
    assert [earned(klass, person) for person in people] == [1, 1, 1]


def test_attempts_run_out_also_while_waiting_and_an_extension_adds_more(klass, learner, assistant):
    page = f"/classes/fall/assignments/{assign(klass, attempts=2).pk}/"
    assert verdict_in(learner.submit(" ")) == "invalid"
    assert [learner.submit(f"print({n})").status_code for n in range(3)] == [202, 202, 409]
    assert learner.submit("print(9)", mode="run").status_code == 202
    assert 'data-attempts-left="1"' in learner.answer("mask-fill", blank="nan").text
    extension = {"extension-enrolment": learner.enrolment.pk, "extension-extra_attempts": 1}
    assistant.post(page, extend="", **extension)
    assert [learner.submit(f"print({n})").status_code for n in (5, 6)] == [202, 409]
    klass.assignments.update(due_at=timezone.now() - MINUTE)
    assert learner.submit("print('practice')").status_code == 202


def test_a_lesson_is_unavailable_before_its_opening_time(klass, learner, teacher):
    assign(klass, opens_at=timezone.now() + DAY)
    for path in (decoder.LESSON, f"{decoder.LESSON}read"):
        assert [person.get(path).status_code for person in (learner, teacher)] == [403, 200]
    for typed in ("inf", ["too", "many"]):
        assert "not open yet" in learner.answer("mask-fill", blank=typed).text
    assert learner.hint("mask-fill", 1).status_code == 404
    assert "<mark>" not in learner.get("/courses/transformers/?q=mask").text
    assert not Submission.objects.exists()


def test_the_due_time_shows_before_a_lesson_opens(klass, learner):
    opens = datetime(2100, 1, 5, 6, tzinfo=UTC)
    assign(klass, opens_at=opens, due_at=opens + 7 * DAY)
    for path in ("/classes/fall/mine/", "/courses/transformers/", decoder.LESSON):
        assert "Opens 5 Jan 2100, 09:00 UTC+03 Due 12 Jan 2100, 09:00" in text_of(learner.get(path))


@pytest.mark.parametrize(("score", "shown"), [(0.625, 0.63), (0.285, 0.29), (0.6249, 0.62)])
def test_a_half_is_rounded_up_as_a_spreadsheet_does(klass, learner, score, shown):
    assign(klass)
    answered(learner, "mask-fill", score)
    assert earned(klass, learner) == shown
    assert f"{shown} / 1 1" in text_of(learner.get("/classes/fall/mine/"))


def test_an_override_needs_a_reason_and_holds_for_this_class_alone(klass, learner, assistant):
    assign(klass)
    question = Question.objects.get(slug="mask-fill")
    page = f"/classes/fall/gradebook/{learner.enrolment.pk}/"
    Override.objects.create(learner=learner.user, question=question, score=0.25, reason="Wide")
    for percent, reason in [(50, " "), (101, "R"), ("nan", "R")]:
        reply = assistant.post(
            page, override="", question=question.pk, percent=percent, reason=reason
        )
        assert "errorlist" in reply.text
    assistant.post(page, override="", question=question.pk, percent=50, reason="<b>Ill</b>")
    assert earned(klass, learner) == 0.5
    assert "&lt;b&gt;Ill" in learner.get("/classes/fall/mine/").text
    entry = Entry.objects.first()
    assert (entry.by, entry.user, entry.reason) == (assistant.user, learner.user, "<b>Ill</b>")
    other = start_class(Class(name="B", course=klass.course), assistant.user)
    assign(other)
    assert Gradebook(other).row_of(other.enrolments.create(user=learner.user)).earned == 0.25
    assistant.post(page, remove=learner.enrolment.overrides.get().pk)
    assert earned(klass, learner) == 0.25


def test_a_learner_sees_the_gradebooks_total(klass, learner, teacher):
    assign(klass, **LATE)
    answered(learner, "mask-fill", 1, DUE + DAY)
    answered(learner, "mix-values", 2 / 3, DUE)
    enrol(klass, Person("idle"))
    klass.enrolments.create(name="Invited")
    book = text_of(teacher.get("/classes/fall/gradebook/"))
    assert "Invited 0% – – idle 0% – – learner 00042 12.7% 1.27 ◷ 1.27" in book
    assert "Total 1.27 / 10" in text_of(learner.get("/classes/fall/mine/"))
    assert "1,27 / 10" in learner.get("/classes/fall/mine/", accept_language="tr").text


def test_the_gradebooks_queries_do_not_grow(klass, learner, teacher):
    assignment = assign(klass, **LATE)
    before = queries(teacher, "/classes/fall/gradebook/")
    for name in "abc":
        person = enrol(klass, Person(name))
        assignment.extensions.create(enrolment=person.enrolment, due_at=DUE + DAY)
        answered(person, "mask-fill", 1, DUE)
    assert queries(teacher, "/classes/fall/gradebook/") == before


def test_sending_again_after_a_lost_reply_uses_no_attempt(klass, learner):
    assign(klass, attempts=3)
    answered(learner, "mask-fill", 0, timezone.now() - timedelta(minutes=1), answer=["nan"])
    assert 'data-attempts-left="2"' in learner.answer("mask-fill", blank="nan", resent="").text
    assert 'data-attempts-left="1"' in learner.answer("mask-fill", blank="nan").text
