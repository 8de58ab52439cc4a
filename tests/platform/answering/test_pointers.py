"""The search for the faulty line on the site: after the verdict, and never in its way."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.answering import pointers, queue_tasks
from kavra_platform.courses.models import Question
from kavra_platform.grading import queue
from kavra_platform.grading.models import Ticket
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import assign, enrol, text_of
from tests.support import decoder

WRONG = decoder.RIGHT.replace("tril", "triu")
LINE = WRONG[: WRONG.index("triu")].count("\n") + 1
SCALED_UP = decoder.RIGHT.replace("y.T / np.sqrt(2)", "y.T / np.sqrt(2) * 7")


@pytest.fixture(autouse=True)
def _searching(no_waiting, monkeypatch):
    monkeypatch.setattr(queue, "MAX_OPTIONAL_TICKETS", 10)
    monkeypatch.setattr(queue_tasks, "SEARCH_SECONDS", 60)
    monkeypatch.setattr(pointers, "DROPPED_AFTER", timedelta(minutes=5))


def run_one(slot):
    claim = queue.claim_next()
    slot._run_task(claim)
    return claim.kind


def outcome(person, part=""):
    return person.get(
        f"/submissions/{Submission.objects.filter(learner=person.user).last().pk}/{part}"
    )


def test_the_verdict_comes_first_and_the_line_follows(learner, slot):
    learner.submit(WRONG)
    assert run_one(slot) == "submission"
    verdict, before = outcome(learner), Result.objects.values("verdict", "score", "mistake").get()
    assert ('data-verdict="wrong"' in verdict.text, "data-pending" in verdict.text) == (True, True)
    assert "data-line" not in verdict.text
    assert run_one(slot) == "pointer"
    part = outcome(learner, "pointer/")
    assert (f'data-line="{LINE}"' in part.text, "data-pending" in part.text) == (True, False)
    assert f"Line {LINE}: look at the function" in text_of(learner.get(decoder.LESSON))
    assert Result.objects.values("verdict", "score", "mistake").get() == before


@pytest.mark.parametrize(("program", "mode"), [(decoder.RIGHT, "submit"), (WRONG, "run")])
def test_only_a_wrong_answer_is_searched(learner, slot, program, mode):
    learner.submit(program, mode=mode)
    run_one(slot)
    assert not Ticket.objects.exists()


def test_a_search_goes_after_answers_and_before_other_background_work(learner, classmate, slot):
    queue.enqueue_background("sample", [Question.objects.get(slug=decoder.EXERCISE).current_id])
    learner.submit(WRONG)
    classmate.submit(decoder.RIGHT)
    assert [run_one(slot) for _ in range(4)] == ["submission", "submission", "pointer", "sample"]


def test_a_search_gives_way_to_an_answer_and_is_tried_again(learner, slot):
    learner.submit(WRONG)
    run_one(slot)
    search = queue.claim_next()
    learner.submit(decoder.RIGHT)
    slot._run_task(search)
    assert Result.objects.get().details["line"] is None
    assert [run_one(slot), run_one(slot)] == ["submission", "pointer"]
    assert Result.objects.earliest("pk").details["line"] == LINE


def test_under_load_searches_are_dropped(learner, classmate, slot, monkeypatch):
    monkeypatch.setattr(queue, "MAX_OPTIONAL_TICKETS", 1)
    for person in (learner, classmate):
        person.submit(WRONG)
        run_one(slot)
    assert Ticket.objects.count() == 1
    assert "data-pending" not in outcome(classmate).text
    Result.objects.update(graded_at=timezone.now() - timedelta(hours=1))
    slot.work()
    assert [result.details["line"] for result in Result.objects.all()] == [None, None]
    assert not Ticket.objects.exists()


def test_a_teacher_turns_pointers_off_for_an_assignment(klass, teacher, learner, slot):
    assignment = assign(klass)
    teacher.post(assignment.get_absolute_url(), save="", late_percent=50, scoring="best")
    assert "Turned line pointers off" in text_of(teacher.get(f"/classes/{klass.slug}/audit/"))
    learner.submit(WRONG)
    run_one(slot)
    assert "data-pending" not in outcome(learner).text
    slot.work()
    result = Result.objects.get()
    assert (result.details["line"], result.repair) == (None, "triu → tril")
    assert "pointer" not in str(result.details)


def test_staff_see_answers_grouped_by_a_repair_that_learners_never_see(
    klass, teacher, learner, classmate, slot
):
    enrol(klass, classmate)
    for person, factor in ((learner, "7"), (classmate, "np.pi")):
        person.submit(SCALED_UP.replace("* 7", f"* ({factor} + 0)"))
    slot.work()
    assert len({str(result.details["stdout"]) for result in Result.objects.all()}) == 2
    page = text_of(teacher.get(f"/classes/{klass.slug}/misconceptions/"))
    assert "2 of 2 needed the repair a * b → a" in page
    download = b"".join(learner.get("/accounts/data/download/").streaming_content).decode()
    for seen in (download, outcome(learner).text, learner.get(decoder.LESSON).text):
        assert "look at" in seen or "does not belong" in seen
        assert "a * b" not in seen
