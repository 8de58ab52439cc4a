"""Setting an exam, watching it, giving time, and releasing it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.audit.models import Entry
from kavra_platform.classes.models import Assignment, Class
from kavra_platform.courses.models import Lesson
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Guest, Person, accept, assign, enrol, text_of
from tests.platform.exams.conftest import Candidate, add_lesson, grade_ended, set_exam, wait
from tests.platform.exams.test_sitting import minutes_left
from tests.support import midterm
from tests.support.midterm import KEY, PAPER

EXAMS = "/classes/fall/exams/"
LESSON = "/courses/transformers/midterm/"


@pytest.fixture
def form(klass):
    add_lesson(midterm.LESSON)
    window = {"opens_at": "2100-01-01T10:00", "due_at": "2100-01-01T12:00", "duration": 90}
    lesson = Lesson.objects.get(slug="midterm").pk
    return window | {"assign": "", "lesson": lesson, "feedback": "shown", "scoring": "best"}


def other_class(klass):
    return start_class(Class(name="Other", course=klass.course), Person("colleague").user)


def test_setting_an_exam_closes_its_lesson_to_everyone(form, teacher, learner):
    assert "at least as long" in teacher.post(EXAMS, **form | {"duration": 121}).text
    accept(teacher, teacher.post(EXAMS, **form))
    exam = Assignment.objects.get()
    assert (exam.duration, exam.feedback) == (90, "shown")
    assert Guest().get(LESSON).status_code == 302
    assert learner.get(LESSON)["Location"] == f"/exams/{exam.pk}/"
    assert "Set the exam “Midterm”" in text_of(teacher.get("/classes/fall/audit/"))
    section = exam.klass.sections.create(name="B")
    window = {"opens_at": "2100-01-02T10:00", "due_at": "2100-01-02T12:00", "section": section.pk}
    sent = {f"extension-{name}": value for name, value in window.items()}
    teacher.post(exam.get_absolute_url(), extend="", **sent)
    assert "Section B 2 Jan 2100, 10:00" in text_of(teacher.get(exam.get_absolute_url()))


def test_a_lesson_is_never_an_exam_and_another_classs_homework_at_once(form, klass, teacher):
    homework = assign(other_class(klass), "midterm")
    assert "while it is an open assignment in “Other”" in text_of(teacher.post(EXAMS, **form))
    homework.due_at = timezone.now() - timedelta(days=1)
    homework.save()
    accept(teacher, teacher.post(EXAMS, **form))
    assert Assignment.objects.count() == 2


def test_the_live_page_says_who_is_where(exam, klass, assistant):
    lost, done, working, _ = (Candidate(enrol(klass, Person(n)), exam) for n in "abcd")
    for each in (lost, done, working):
        each.start()
    done.hand_in()
    wait(minutes=2)
    working.type("sum", blank=["4", ""])
    page = text_of(assistant.get(f"{EXAMS}{exam.pk}/"))
    assert "Lost contact 1 Working 1 Not started 2 Handed in 1 Time ran out 0" in page
    assert ("a Lost contact 58 0" in page, "c Working 58 1" in page) == (True, True)
    log = text_of(assistant.get(f"{EXAMS}{exam.pk}/{working.person.enrolment.pk}/"))
    for line in ("Started, with 60 minutes", "Came back after 120 seconds", "answer to “sum”"):
        assert line in log


def test_time_is_added_for_one_for_all_and_by_an_accommodation(
    candidate, klass, teacher, assistant
):
    exam, mine = candidate.exam, candidate.person.enrolment.pk
    other, done = (Candidate(enrol(klass, Person(name)), exam) for name in "ab")
    for each in (candidate, other, done):
        each.start()
    done.hand_in()
    assistant.post(f"{EXAMS}{exam.pk}/{mine}/", add_time="", minutes=5)
    assistant.post(f"{EXAMS}{exam.pk}/", add_time="", minutes=10)
    teacher.post(EXAMS, accommodate="", **{"time-enrolment": mine, "time-factor": "1.5"})
    assert [minutes_left(each) for each in (candidate, other, done)] == [105, 70, 0]
    wait(minutes=75)
    assistant.post(f"{EXAMS}{exam.pk}/", add_time="", minutes=10, reopen="on")
    assert [minutes_left(each) for each in (candidate, other, done)] == [40, 10, 0]
    assert Entry.objects.filter(action__startswith="time_").count() == 4


def test_a_reopened_sitting_has_its_answers_and_has_lost_no_attempt(candidate, teacher, slot):
    Assignment.objects.update(feedback="full", attempts=1)
    candidate.start()
    candidate.type("sum", blank=["4", "unfinished"])
    candidate.type("grid", cell=["1", "2"])
    wait(minutes=61)
    grade_ended(slot)
    address = f"{EXAMS}{candidate.exam.pk}/{candidate.person.enrolment.pk}/"
    teacher.post(address, add_time="", minutes=5)
    page = candidate.page().text
    assert ("unfinished" in page, 'data-verdict="partial"' in page) == (True, False)
    assert 'data-verdict="correct"' in candidate.press("sum", blank=["4", KEY]).text
    wait(minutes=6)
    grade_ended(slot)
    assert candidate.scores() == {"sum": 1, "grid": 1}


def test_scores_and_then_keys_are_released(candidate, klass, teacher, assistant, learner, slot):
    live, grades = f"{EXAMS}{candidate.exam.pk}/", "/classes/fall/mine/"
    later = {
        "opens_at": timezone.now() + timedelta(days=1),
        "due_at": timezone.now() + timedelta(days=2),
    }
    set_exam(other_class(klass), **later)
    candidate.start()
    candidate.type("sum", blank=["4", ""])
    assert assistant.post(live, release="scores").status_code == 403
    teacher.post(live, release="scores")
    assert "Not released yet" in learner.get(grades).text
    wait(hours=3)
    grade_ended(slot)
    assert "Total 0.5 / 5" in text_of(learner.get(grades))
    teacher.post(live, release="keys")
    assert "The keys wait" in teacher.get(live).text
    assert learner.get(f"{LESSON}read").status_code == 302
    wait(days=2)
    assert KEY in learner.get(f"{LESSON}read").text
    assert 'data-verdict="partial"' in learner.get(LESSON).text
    learner.answer("sum", blank=["4", KEY])
    assert candidate.scores() == {"sum": 0.5}
    reply = teacher.client.post(
        f"{live}{learner.enrolment.pk}/", {"add_time": "", "minutes": 5}, follow=True
    )
    assert "no sitting can be reopened" in reply.text


def test_an_edit_of_the_lesson_takes_no_question_from_a_running_exam(candidate):
    candidate.start()
    add_lesson(midterm.LESSON.replace('"id": "grid"', '"id": "new"'))
    page = candidate.page().text
    assert (PAPER in page, 'id="grid"' in page, 'id="new"' in page) == (True, True, False)
    assert candidate.type("grid", cell=["1", "2"]).status_code == 204
