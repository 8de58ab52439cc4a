from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.grading import queue
from kavra_platform.grading.models import Ticket
from kavra_platform.grading.registry import task_for
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.study import guests
from kavra_platform.study.models import Draft, HintUse
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import QUESTIONS, Guest, assign, text_of
from tests.support import decoder
from tests.support.site import PASSWORD, verdict_in


@pytest.fixture
def guest(course):
    return Guest()


def sign_up(guest):
    return guest.post("/accounts/signup/", name="N", email="n@example.org", password1=PASSWORD)


def test_reading_makes_no_guest_and_the_first_answer_does(guest):
    for path in ("/", decoder.LESSON, f"{decoder.LESSON}read", "/progress/", "/review/"):
        assert guest.get(path).status_code == 200
    assert guest.post(f"{QUESTIONS}mask-fill/draft/", typed="{}").status_code == 202
    assert not User.objects.exists()
    assert verdict_in(guest.answer("mask-fill", blank="inf")) == "correct"
    guest.answer("mix-values", blank=["3", "1"])
    assert User.objects.get().is_guest
    assert "2 of 10 solved" in text_of(guest.get(decoder.LESSON))
    assert "0 of 10 solved" in text_of(Guest().get(decoder.LESSON))


def test_signing_up_keeps_answers_hints_drafts_and_a_waiting_program(guest, slot):
    guest.answer("mask-fill", blank="inf")
    guest.hint("kv-source", 1)
    guest.post(f"{QUESTIONS}mix-values/draft/", typed='{"blank": ["3", ""]}')
    guest.submit(decoder.RIGHT)
    sign_up(guest)
    slot.work()
    user = User.objects.get()
    assert (user.email, user.is_guest) == ("n@example.org", False)
    assert (Draft.objects.get().learner, HintUse.objects.get().learner) == (user, user)
    assert "2 of 10 solved" in text_of(guest.get(decoder.LESSON))


def test_results_follow_a_guest_who_signs_up_while_a_program_runs(guest, context):
    guest.answer("mask-fill", blank="inf")
    guest.submit(decoder.RIGHT)
    claim = queue.claim_next()
    task = task_for(claim.kind, claim.subject)
    task.run(context)
    sign_up(guest)
    assert queue.finish(claim, task)
    whose = Result.objects.values_list("learner__email", "as_guest")
    assert list(whose) == [("n@example.org", True)] * 2


@pytest.mark.parametrize("has_a_slot", [False, True])
def test_signing_in_while_a_program_runs_gives_no_second_slot(guest, learner, has_a_slot):
    learner.user.set_password(PASSWORD)
    learner.user.save()
    learner.client.force_login(learner.user)
    guest.submit("as a guest")
    running = queue.claim_next()
    learner.submit("signed in")
    if has_a_slot:
        assert queue.claim_next()
    guest.post("/accounts/login/", login=learner.user.email, password=PASSWORD)
    queue.defer_slow(running)
    while queue.claim_next():
        pass
    assert Ticket.objects.filter(kind="submission").count() == 2
    assert Ticket.objects.filter(lease__isnull=False).count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_request_that_signing_in_overtakes_is_refused_plainly(guest, monkeypatch):
    guest.answer("mask-fill", blank="nan")
    gone = User.objects.get()
    sign_up(guest)
    monkeypatch.setattr("kavra_platform.study.request_learner.learner_of", lambda _: gone)
    replies = [
        guest.submit("x"),
        guest.answer("mask-fill", blank="inf"),
        guest.hint("kv-source", 1),
        guest.post(f"{QUESTIONS}mix-values/draft/", typed="{}"),
    ]
    assert {(reply.status_code, "Reload it" in reply.text) for reply in replies} == {(409, True)}


def test_work_done_as_a_guest_is_progress_but_never_a_grade(guest, klass, learner):
    assign(klass, attempts=1)
    learner.user.set_password(PASSWORD)
    learner.user.save()
    guest.answer("mask-fill", blank="inf")
    guest.post("/accounts/login/", login=learner.user.email, password=PASSWORD)
    assert "1 of 10 solved" in text_of(guest.get(decoder.LESSON))
    assert Gradebook(klass).row_of(learner.enrolment).earned is None
    assert guest.get(decoder.LESSON).text.count("Submit it again") == 1
    # At once, as a double click would: it must not be taken for the guest's answer.
    assert verdict_in(guest.answer("mask-fill", blank="inf")) == "correct"
    assert Gradebook(klass).row_of(learner.enrolment).earned == 1
    assert "Submit it again" not in guest.get(decoder.LESSON).text


def test_a_guests_page_does_not_answer_for_whoever_has_signed_in_since(learner):
    assert "Reload it" in learner.answer("mask-fill", blank="nan", account="").text
    assert learner.post(f"{QUESTIONS}mask-fill/draft/", typed="{}", account="").status_code == 409
    assert not Submission.objects.exists()


def test_a_page_whose_sign_in_has_ended_does_not_answer_as_a_guest(learner, classmate):
    page_of_learner = {"account": learner.user.pk, "blank": "inf"}
    learner.client.logout()
    for sender in (learner, classmate):
        refusal = sender.answer("mask-fill", **page_of_learner)
        assert (refusal.status_code, "Sign in to answer" in refusal.text) == (401, True)
    assert not Submission.objects.exists()


def test_guests_queue_little_and_behind_accounts(guest, learner, monkeypatch):
    assert [guest.submit(f"print({n})").status_code for n in range(3)] == [202, 202, 429]
    learner.submit("print(0)")
    assert "queue: 2" in learner.submit("print(1)").text
    monkeypatch.setattr("kavra_platform.grading.queue.MAX_TICKETS_OF_ALL_GUESTS", 3)
    replies = [Guest().submit("print(1)") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [202, 429]
    assert "Too many guests" in replies[1].text
    assert learner.submit("print(2)").status_code == 202
    assert Ticket.objects.count() == Submission.objects.count() == 6


def test_signing_in_makes_no_room_for_more_guests_answers(guest, monkeypatch):
    monkeypatch.setattr("kavra_platform.grading.queue.MAX_TICKETS_OF_ALL_GUESTS", 1)
    assert guest.submit("print(1)").status_code == 202
    sign_up(guest)
    assert Guest().submit("print(2)").status_code == 429


def test_new_guests_are_bounded_and_old_ones_cleared_away(guest, monkeypatch):
    monkeypatch.setattr(guests, "MAX_NEW_GUESTS_PER_MINUTE", 1)
    guest.answer("mask-fill", blank="nan")
    assert Guest().answer("mask-fill", blank="inf").status_code == 429
    User.objects.update(date_joined=timezone.now() - timedelta(days=91))
    assert verdict_in(Guest().answer("mask-fill", blank="inf")) == "correct"
    assert [submission.answer for submission in Submission.objects.all()] == [["inf"]]


def test_guests_can_be_switched_off(guest, learner, settings):
    guest.answer("mask-fill", blank="nan")
    settings.KAVRA_GUESTS = False
    assert guest.answer("mask-fill", blank="inf").status_code == 401
    assert guest.get(decoder.LESSON).url.startswith("/accounts/login/?next=")
    assert "Sign in to see your courses" in guest.get("/").text
    assert verdict_in(learner.answer("mask-fill", blank="inf")) == "correct"


def test_sign_up_can_be_switched_off(guest, settings):
    settings.KAVRA_SIGNUP = False
    assert "Sign-up is closed" in sign_up(guest).text
    assert not User.objects.exists()
    for path in ("/", decoder.LESSON, "/accounts/login/"):
        assert "/accounts/signup/" not in guest.get(path).text


def test_a_private_course_is_for_its_classes(guest, course, klass, learner, teacher, classmate):
    course.private = True
    course.save()
    klass.practice_lessons.add(course.lessons.get())
    people = (learner, teacher, classmate, guest)
    assert [person.get(decoder.LESSON).status_code for person in people] == [200, 200, 404, 302]
    assert [p.answer("mask-fill", blank="inf").status_code for p in people] == [200, 200, 404, 404]
    assert [course.get_absolute_url() in p.get("/").text for p in people] == [True] * 2 + [
        False
    ] * 2
    klass.enrolments.update(dropped=True)
    assert learner.get(decoder.LESSON).status_code == 404
