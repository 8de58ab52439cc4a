"""Sitting an exam: its clock, what is saved, what shows, and what counts."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.classes.models import Assignment, Enrolment, Sitting
from kavra_platform.core import arrival
from kavra_platform.grading.models import Ticket
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import answered, enrol, text_of
from tests.platform.exams.conftest import Candidate, grade_ended, wait
from tests.support.midterm import HALF_RIGHT, KEY, PAPER, RIGHT, USES_IT


def minutes_left(candidate):
    return round(candidate.seconds_left() / 60)


def test_the_clock_starts_at_start_and_only_once(candidate):
    assert PAPER not in candidate.page().text
    assert candidate.type("sum", blank=["4", ""]).status_code == 404
    wait(minutes=10)
    assert (PAPER in candidate.start().text, minutes_left(candidate)) == (True, 60)
    wait(minutes=10)
    assert (PAPER in candidate.start().text, minutes_left(candidate)) == (True, 50)


@pytest.mark.parametrize("hours", [-1, 3])
def test_nobody_starts_outside_the_window(candidate, hours):
    wait(hours=hours)
    assert "This exam is not open now." in candidate.start().text
    assert not Sitting.objects.exists()


@pytest.mark.parametrize(("factor", "late", "left"), [(1, 99, 20), (1.5, 0, 90), (1.5, 99, 50)])
def test_the_window_cuts_a_sitting_short_but_never_an_accommodation(candidate, factor, late, left):
    Enrolment.objects.update(time_factor=factor)
    wait(minutes=late)
    assert (f"only {left} minutes" in text_of(candidate.page())) == bool(late)
    candidate.start()
    assert minutes_left(candidate) == left


def test_a_section_and_a_learner_have_windows_of_their_own(exam, klass, learner, classmate):
    enrol(klass, classmate, section=(evening := klass.sections.create(name="B")))
    later = {
        "opens_at": exam.opens_at + timedelta(hours=5),
        "due_at": exam.due_at + timedelta(hours=5),
    }
    exam.extensions.create(section=evening, **later)
    assert PAPER not in Candidate(classmate, exam).start().text
    wait(hours=5)
    assert PAPER not in Candidate(learner, exam).start().text
    assert PAPER in Candidate(classmate, exam).start().text
    exam.extensions.create(enrolment=learner.enrolment, opens_at=exam.opens_at, due_at=exam.due_at)
    assert PAPER in Candidate(learner, exam).start().text


def test_the_access_code_is_heard_and_not_guessed(candidate, klass, classmate):
    Assignment.objects.update(access_code="Işık 42")
    assert "not the access code" in candidate.start(code="42").text
    assert PAPER in candidate.start(code=" IŞIK42").text
    guesser = Candidate(enrol(klass, classmate), candidate.exam)
    for guess in range(15):
        guesser.start(code=guess)
    assert "Too many wrong codes" in guesser.start(code="Işık 42").text


def test_the_last_saved_answers_count_though_the_browser_is_gone(candidate, slot):
    candidate.start()
    candidate.type("sum", blank=["5", ""])
    candidate.type("sum", blank=["4", ""])
    candidate.type("grid", cell=["1", ""])
    candidate.type("triple", program=HALF_RIGHT)
    candidate.type("nine", program=USES_IT)
    assert "return 6" in candidate.page().text
    grade_ended(slot)
    assert not Submission.objects.exists()
    wait(minutes=61)
    assert candidate.type("sum", blank=["4", KEY]).status_code == 409
    for _ in range(2):
        Sitting.objects.update(needs_collecting=True)
        grade_ended(slot)
    # The fault in `triple` costs nothing in `nine`.
    assert candidate.scores() == {"sum": 0.5, "grid": 0.5, "triple": 0.5, "nine": 1}
    assert Submission.objects.count() == 4


def test_an_answer_that_arrived_in_time_counts_though_it_was_stored_after_the_end(candidate, slot):
    candidate.start()
    wait(minutes=61)
    grade_ended(slot)
    candidate.person.client.defaults[arrival.TIME] = timezone.now() - timedelta(seconds=62)
    assert candidate.type("sum", blank=["4", KEY]).status_code == 204
    grade_ended(slot)
    assert candidate.scores() == {"sum": 1}


def test_the_second_device_counts_even_if_nobody_settles_the_conflict(candidate, slot):
    candidate.start()
    candidate.type("sum", writer="laptop", blank=["5", "x"])
    assert candidate.type("sum", writer="desktop", blank=["4", KEY]).json()["conflicts"]
    wait(minutes=61)
    grade_ended(slot)
    assert candidate.scores() == {"sum": 1}


def test_handing_in_ends_the_sitting_and_save_needs_no_autosave(candidate, slot):
    candidate.start()
    assert "Saved." in candidate.press("sum", blank=["4", KEY]).text
    assert "You handed in" in text_of(candidate.hand_in())
    wait(seconds=6)
    assert candidate.press("sum", blank=["1", "2"]).status_code == 409
    grade_ended(slot)
    assert (candidate.scores(), PAPER in candidate.page().text) == ({"sum": 1}, False)


def test_earlier_practice_counts_for_nothing_and_is_not_shown(candidate, learner, slot):
    answered(learner, "sum", 1, attempt_in=[])
    assert candidate.scores() == {}
    assert KEY not in candidate.start().text
    wait(minutes=61)
    grade_ended(slot)
    assert candidate.scores() == {}


def test_by_default_a_program_meets_only_its_shown_tests(candidate, slot):
    candidate.start()
    right, half = (
        candidate.press("triple", slot, mode="run", program=p) for p in (RIGHT, HALF_RIGHT)
    )
    assert right.text == half.text
    assert ("✓ Passed Two" in text_of(right), "Any" in right.text) == (True, False)
    added = candidate.press("triple", slot, mode="run", program=RIGHT.replace("*", "+"))
    assert ("Not passed Two" in text_of(added), KEY in added.text) == (True, False)
    assert "Saved." in candidate.press("triple", mode="submit", program=RIGHT).text
    assert not Submission.objects.filter(mode="submit").exists()


def test_a_run_gets_the_learners_own_function_and_never_the_solution(candidate, slot):
    candidate.start()
    assert "not written yet" in candidate.press("nine", slot, mode="run", program=USES_IT).text
    candidate.press("triple", slot, mode="run", program="def triple(x):\n    return x + 500")
    assert "1002" in candidate.press("nine", slot, mode="run", program=USES_IT + "#").text


def test_with_nothing_but_saved_no_program_runs(candidate):
    Assignment.objects.update(feedback="saved")
    assert 'value="run"' not in candidate.start().text
    assert "Saved." in candidate.press("triple", mode="run", program=RIGHT).text
    assert (Ticket.objects.count(), Submission.objects.count()) == (0, 0)


def test_full_verdicts_come_without_help_and_within_the_attempts(candidate, slot, monkeypatch):
    monkeypatch.setattr("kavra_platform.grading.queue.MAX_OPTIONAL_TICKETS", 10)
    Assignment.objects.update(feedback="full", attempts=2)
    assert "Show a hint" not in candidate.start().text
    added = candidate.press("triple", slot, program=RIGHT.replace("*", "+"))
    assert 'data-verdict="wrong"' in added.text
    assert "Saved." in candidate.press("nine", program=USES_IT).text
    right = candidate.press("triple", slot, program=RIGHT)
    assert 'data-verdict="correct"' in right.text
    assert "used all your attempts" in candidate.press("triple", program=HALF_RIGHT).text
    for page in (added, right, candidate.press("pick", option="No"), candidate.page()):
        assert (KEY in page.text, 'data-code="pointer"' in page.text) == (False, False)
    candidate.type("sum", blank=["4", KEY])
    wait(minutes=61)
    grade_ended(slot)
    assert candidate.scores() == {"sum": 1, "pick": 0, "triple": 1, "nine": 1}


def test_a_full_quota_loses_no_answer(candidate, slot, settings):
    candidate.start()
    settings.KAVRA_ACCOUNT_MB = 1e-9
    assert candidate.person.answer("mask-fill", blank="inf").status_code == 409
    assert candidate.type("triple", program=RIGHT).status_code == 204
    wait(minutes=61)
    grade_ended(slot)
    assert candidate.scores() == {"triple": 1}


def test_an_exam_can_draw_its_questions(candidate, slot):
    Assignment.objects.update(draw=2)
    page = candidate.start().text
    slugs = ("sum", "grid", "pick", "triple", "nine")
    replies = {slug: candidate.type(slug, blank="x").status_code for slug in slugs}
    assert replies == {slug: 204 if f'id="{slug}"' in page else 404 for slug in slugs}
    assert list(replies.values()).count(204) == 2
