from datetime import timedelta

import pytest
from django.test import Client

from kavra_platform.grading.models import Reference, Ticket
from kavra_platform.grading.queue import MAX_TICKETS_PER_ACCOUNT
from kavra_platform.grading.slot import Slot
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import text_of
from tests.support import decoder
from tests.support.site import verdict_in


def graded(person, slot, program, **form):
    person.submit(program, **form)
    slot.work()
    return person.get(Submission.objects.latest("pk").get_absolute_url())


def test_a_program_is_stored_queued_and_graded(learner, slot):
    waiting = learner.submit(decoder.RIGHT)
    assert (waiting.status_code, verdict_in(waiting)) == (202, "waiting")
    slot.work()
    submission = Submission.objects.get()
    assert (submission.answer, submission.result.score) == (decoder.RIGHT, 1)
    assert verdict_in(learner.get(submission.get_absolute_url())) == "correct"
    assert not Ticket.objects.exists()


def test_run_is_not_graded_and_shows_nothing_expected(learner, slot):
    response = graded(learner, slot, decoder.UNSCALED, mode="run")
    assert verdict_in(response) == "ran"
    assert "0.269" in response.text
    assert "0.248" not in response.text
    graded(learner, slot, decoder.RIGHT, mode="run")
    assert "0 of 10 solved" in text_of(learner.get(decoder.LESSON))


def test_the_best_answer_counts(learner):
    learner.answer("mask-fill", blank="inf")
    assert verdict_in(learner.answer("mask-fill", blank="nan")) == "wrong"
    assert "1 of 10 solved" in learner.get("/").text


def test_the_explanation_comes_only_with_a_right_answer(learner):
    assert "adds nothing" not in " ".join(learner.answer("mask-fill", blank="nan").text.split())
    assert "adds nothing" in " ".join(learner.answer("mask-fill", blank="inf").text.split())


def test_a_stored_result_is_read_in_either_language(learner, slot):
    graded(learner, slot, decoder.UNSCALED)
    assert Result.objects.get().mistake == "missing-scale"
    address = Submission.objects.get().get_absolute_url()
    assert "scores" in learner.get(address).text
    assert "Skor" in learner.get(address, accept_language="tr").text


def test_known_mistakes_are_run_once_and_shared_by_slots(learner, slot, local_sandbox, monkeypatch):
    Reference.objects.all().delete()
    graded(learner, slot, decoder.TRANSPOSED)
    assert Reference.objects.count() == 1
    programs, run = [], local_sandbox.run
    monkeypatch.setattr(local_sandbox, "run", lambda job: programs.append(job.program) or run(job))
    graded(learner, Slot(local_sandbox), decoder.UNSCALED)
    assert set(programs) <= {"", decoder.UNSCALED}
    assert Result.objects.latest("pk").mistake == "missing-scale"


@pytest.mark.parametrize(
    ("slug", "form", "cause"),
    [
        (decoder.EXERCISE, {"program": " \n"}, "Write a program"),
        (decoder.EXERCISE, {"program": "#" * 70_000}, "64 KB"),
        (decoder.EXERCISE, {"program": "#" * 3_000_000}, "64 KB"),
        ("kv-source", {}, "Choose an option"),
        ("kv-source", {"option": "made-up"}, "made-up"),
        ("mix-values", {"blank": ["three", "1"]}, "not a number"),
    ],
    ids=["empty", "long", "huge", "no option", "unknown option", "no number"],
)
def test_an_unusable_answer_names_the_cause_and_uses_no_attempt(learner, slug, form, cause):
    response = learner.answer(slug, **form)
    assert verdict_in(response) == "invalid"
    assert cause in response.text
    assert not Submission.objects.exists()


def test_what_a_learner_typed_stays_text(learner):
    typed = '"><script>x</script>`[a](//b)'
    for html in (learner.answer("mask-fill", blank=typed).text, learner.get(decoder.LESSON).text):
        assert "&lt;script&gt;" in html
        assert "<script>x" not in html
        assert 'href="//b"' not in html


def test_only_its_owner_sees_a_submission(learner, classmate, client):
    learner.submit(decoder.RIGHT)
    address = Submission.objects.get().get_absolute_url()
    assert [person.get(address).status_code for person in (learner, classmate, client)] == [
        202,
        404,
        401,
    ]


def test_another_site_cannot_submit_for_a_learner(learner):
    learner.client = Client(enforce_csrf_checks=True)
    learner.client.force_login(learner.user)
    assert learner.submit(decoder.RIGHT).status_code == 403


def test_sending_the_same_answer_again_is_one_submission(learner, slot, monkeypatch):
    monkeypatch.setattr("kavra_platform.answering.submit.DOUBLE_CLICK", timedelta(hours=1))
    learner.submit(decoder.RIGHT)
    learner.submit(decoder.RIGHT)
    slot.work()
    assert verdict_in(learner.submit(decoder.RIGHT)) == "correct"
    assert Submission.objects.count() == 1
    monkeypatch.setattr("kavra_platform.answering.submit.DOUBLE_CLICK", timedelta())
    assert verdict_in(learner.submit(decoder.RIGHT)) == "waiting"


def test_a_learner_cannot_queue_without_bound(learner, classmate):
    for number in range(MAX_TICKETS_PER_ACCOUNT):
        assert f"queue: {number + 1}" in learner.submit(f"print({number})").text
    refused = learner.submit("print('one more')", mode="run")
    assert (refused.status_code, refused["Retry-After"]) == (429, "5")
    assert "already have 10 programs waiting" in refused.text
    assert verdict_in(learner.answer("mask-fill", blank="inf")) == "correct"
    assert classmate.submit("print(1)").status_code == 202
