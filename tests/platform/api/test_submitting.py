from datetime import timedelta

import pytest

from kavra_platform.submissions.models import Result, Submission
from tests.platform.api.conftest import Caller, failure
from tests.platform.conftest import answered, assign
from tests.support import decoder

EXERCISE = decoder.EXERCISE


@pytest.fixture(autouse=True)
def no_double_clicks(monkeypatch):
    """Or that rule would hide a key that does nothing."""
    monkeypatch.setattr("kavra_platform.answering.submit.DOUBLE_CLICK", timedelta())


def test_a_program_waits_and_then_has_its_result(api, slot):
    response = api.answer(EXERCISE, decoder.UNSCALED)
    waiting = response.json()
    assert (response.status_code, waiting["queue_place"], waiting["result"]) == (201, 1, None)
    slot.work()
    graded = api.client.get(response.headers["Location"]).json()
    result = graded["result"]
    assert (graded["queue_place"], result["verdict"], result["score"]) == (None, "wrong", 0)
    assert result["mistake"] == "missing-scale"
    hidden = [check for check in result["checks"] if check["hidden"]]
    assert {(check["expected"], check["actual"]) for check in hidden} == {(None, None)}


def test_a_run_is_free(api, klass, slot):
    assign(klass, attempts=1)
    number = api.answer(EXERCISE, r"print('a\0b')", mode="run").json()["id"]
    slot.work()
    ran = api.get(f"/submissions/{number}")
    assert (ran["mode"], ran["attempts_left"]) == ("run", 1)
    assert [ran["result"][key] for key in ("verdict", "score", "stdout")] == ["ran", None, "a\0b\n"]


def test_half_a_character_in_a_stored_result(api, learner):
    graded = answered(learner, EXERCISE, 0)
    Result.objects.update(details={"stdout": "\ud800"})
    assert api.get(f"/submissions/{graded.pk}")["result"]["stdout"] == "\ud800"


def test_a_replay_uses_no_attempt_and_outlasts_the_last_one(api, klass, classmate, slot):
    assign(klass, attempts=1)
    first = api.answer(EXERCISE, "print(1)", key="k")
    slot.work()
    again = api.answer(EXERCISE, "print(1)", key="k", mode="submit")
    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["id"], again.json()["result"]["verdict"]) == (first.json()["id"], "wrong")
    assert failure(api.answer(EXERCISE, "print(2)", key="k")) == (409, "key_reused")
    assert failure(api.answer(EXERCISE, "print(1)", key="k", mode="run")) == (409, "key_reused")
    assert failure(api.answer("another", "print(1)", key="k")) == (409, "key_reused")
    assert failure(api.answer(EXERCISE, "print(1)", key="new")) == (409, "conflict")
    assert Submission.objects.count() == 1
    assert Caller(classmate).answer(EXERCISE, "print(1)", key="k").status_code == 201


def test_a_refusal_stores_nothing_and_leaves_the_key_unused(api):
    plain = next(slug for slug, q in api.questions().items() if q["form"]["type"] == "choice")
    option = api.questions()[plain]["form"]["options"][:1]
    refused = [
        api.answer(EXERCISE, " ", key="k"),
        api.answer(EXERCISE, "x" * 70_000, key="k"),
        api.answer(EXERCISE, "\ud800", key="k"),
        api.answer(plain, ["\0"], key="k"),
        api.answer(plain, option, key="k", mode="run"),
        api.answer(plain, option, key="k", version=10**30),
        api.answer(plain, option, key="k", mdoe="run"),
        api.answer(plain, option, key="k\0"),
        api.answer(plain, 7, key="k"),
    ]
    assert [failure(response) for response in refused] == [
        *[(422, "invalid_answer")] * 5,
        (409, "edited"),
        *[(422, "invalid")] * 3,
    ]
    fields = [d["field"] for response in refused for d in response.json()["error"]["details"]]
    assert fields == ["mdoe", "Idempotency-Key", "answer"]
    assert not Submission.objects.exists()
    assert api.answer(plain, option, key="k").status_code == 201


def test_too_many_waiting_programs(api):
    *taken, last = (api.answer(EXERCISE, f"print({n})", key=f"k{n}") for n in range(11))
    assert {response.status_code for response in taken} == {201}
    assert (failure(last), last.headers["Retry-After"]) == ((429, "too_many"), "5")
    assert Submission.objects.count() == 10


def test_an_exercise_that_needs_an_earlier_one(api, sync):
    first = """{id: first, type: code, prompt: P, provides: [f], solution: "def f(): return 1",
        tests: [{name: T, call: f()}]}"""
    sync(one=f"{first}, {{id: second, type: code, prompt: P, uses: [f], solution: print(f())}}")
    needs = api.questions("/courses/c/lessons/one")["second"]["needs"]
    assert needs == [{"question": "first", "functions": ["f"], "source": "missing"}]
    assert failure(api.answer("second", "print(1)", course="/courses/c")) == (409, "needs_earlier")
