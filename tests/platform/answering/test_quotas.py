"""What an answer takes in the database, and what one person and all guests may store."""

import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.answering import quotas
from kavra_platform.answering.storage import bytes_stored_by, bytes_stored_by_guests
from kavra_platform.api.models import Receipt
from kavra_platform.study.models import Draft, HintUse, Visit
from kavra_platform.submissions.models import Submission
from tests.platform.api.conftest import Caller, failure
from tests.platform.conftest import QUESTIONS, Guest, Person, answered, assign, text_of
from tests.support import decoder
from tests.support.site import PASSWORD, verdict_in

KB, MB = 1024, 2**20
DRAFT = f"{QUESTIONS}{decoder.EXERCISE}/draft/"


def forget_measurements():
    """As a restart does."""
    quotas._allowance.cache_clear()


@pytest.fixture(autouse=True)
def small_quotas(settings, monkeypatch):
    settings.KAVRA_ACCOUNT_MB, settings.KAVRA_ALL_GUESTS_MB = 1, 2
    monkeypatch.setattr(quotas, "GUEST_MB", 1)
    forget_measurements()
    yield
    forget_measurements()


def create_guest():
    guest = Guest()
    guest.answer("mask-fill", blank="nan")
    guest.user = User.objects.latest("pk")
    return guest


def fill(person, size=MB, **fields):
    answered(person, decoder.EXERCISE, 0, answer="#" * size, **fields)
    forget_measurements()


def longest(table, column):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT max(length(CAST({column} AS BLOB))) FROM {table}")
        return cursor.fetchone()[0] or 0


@pytest.mark.parametrize("sign", ["\x7f", "\1", "ğ", "😀", '"'], ids=ascii)
def test_no_sign_is_stored_at_much_more_than_its_size(learner, sign):
    for count in (1000, 10_000, 16_000, 32_000, 65_000):
        learner.answer("mask-fill", blank="x" + sign * (count - 1))
        learner.submit("#" + sign * count)
        learner.post(DRAFT, typed=json.dumps({"program": [sign * count]}, ensure_ascii=False))
    blanks = "submissions_submission JOIN submissions_result ON id = submission_id"
    assert 1000 < longest(blanks, "answer || details") < 8 * KB
    assert 10_000 < longest("submissions_submission", "answer") <= 128 * KB
    assert 10_000 < longest("study_draft", "typed") <= 128 * KB


def test_a_long_blank_or_cell_is_refused_by_name_and_uses_no_attempt(learner):
    blank = learner.answer("mask-fill", blank="x" * 1001)
    cells = learner.answer("causal-by-hand", cell=["1" + " " * 1000] + ["0"] * 8)
    for reply in (blank, cells):
        assert "over the limit of 1000 characters" in reply.text
    assert not Submission.objects.exists()


def test_a_guest_who_goes_on_and_on_is_stopped_near_the_limit_and_can_sign_up(course, slot):
    guest = create_guest()
    for number in range(40):
        if (reply := guest.submit(f"print({number}) #{'x' * 60_000}")).status_code == 409:
            break
        slot.work()
    assert "Sign in or up to go on; your work comes with you" in reply.text
    assert MB <= bytes_stored_by(guest.user) < 1.2 * MB
    assert guest.post(DRAFT, typed="{}").status_code == 409
    assert verdict_in(Guest().answer("mask-fill", blank="inf")) == "correct"
    stored = guest.user.submission_set.count()
    guest.post("/accounts/signup/", name="N", email="n@example.org", password1=PASSWORD)
    assert Submission.objects.filter(learner__name="N").count() == stored


def test_guests_who_fill_their_shared_room_stop_only_guests(learner):
    first, second, third = (create_guest() for _ in range(3))
    fill(first)
    fill(second)
    assert bytes_stored_by_guests() > 2 * MB
    before = User.objects.count()
    for reply in (
        third.answer("mask-fill", blank="inf"),
        third.hint("kv-source", 1),
        third.post(DRAFT, typed="{}"),
        third.post(f"{decoder.LESSON}visit", stage=1),
        Guest().answer("mask-fill", blank="inf"),
    ):
        assert (reply.status_code, "Sign in or up to go on" in reply.text) == (409, True)
    assert User.objects.count() == before
    assert not any(model.objects.exists() for model in (Draft, HintUse, Visit))
    assert third.get(decoder.LESSON).status_code == 200
    assert verdict_in(learner.answer("mask-fill", blank="inf")) == "correct"
    assert learner.post(DRAFT, typed="{}").status_code == 204


def test_room_comes_back_as_old_guests_and_their_sessions_are_cleared_away(course, monkeypatch):
    monkeypatch.setattr(quotas, "STAYS_FULL_SECONDS", 0)
    fill(create_guest(), 2 * MB)
    assert Guest().answer("mask-fill", blank="inf").status_code == 409
    User.objects.update(date_joined=timezone.now() - timedelta(days=91))
    Session.objects.update(expire_date=timezone.now())
    assert verdict_in(Guest().answer("mask-fill", blank="inf")) == "correct"
    assert Session.objects.count() == 1


def test_a_full_account_still_hands_in_its_classs_work(klass, learner, classmate, settings):
    assign(klass, attempts=2)
    for person in (learner, classmate):
        fill(person)
        assert "Ask the site's admin" in text_of(person.submit("print(1)", mode="run"))
    assert verdict_in(learner.answer("mask-fill", blank="inf")) == "correct"
    assert failure(Caller(classmate).answer("mask-fill", ["inf"])) == (409, "conflict")
    fill(learner, 10 * MB)
    assert learner.answer("mask-fill", blank="nan").status_code == 409
    settings.KAVRA_ACCOUNT_MB = 2
    assert verdict_in(classmate.answer("mask-fill", blank="inf")) == "correct"


def test_many_accounts_outside_classes_fill_one_room_and_stop_no_class(
    klass, learner, classmate, teacher, settings
):
    settings.KAVRA_UNENROLLED_MB = 1
    for name in "ab":
        fill(Person(name), 600 * KB)
    assert "people who are in no class" in classmate.answer("mask-fill", blank="inf").text
    for person in (learner, teacher):
        assert verdict_in(person.answer("mask-fill", blank="inf")) == "correct"


def test_signing_in_as_a_guest_again_and_again_does_not_pass_the_accounts_limit(learner):
    learner.user.set_password(PASSWORD)
    learner.user.save()
    for _ in range(4):
        answered(guest := create_guest(), decoder.EXERCISE, 0, answer="#" * (600 * KB))
        guest.post("/accounts/login/", login=learner.user.email, password=PASSWORD)
    assert "what you did as a guest was not added" in guest.get("/").text
    assert MB < bytes_stored_by(learner.user) < 1.5 * MB


def test_when_room_is_short_old_runs_go_and_nothing_else_does(learner, classmate, slot):
    api = Caller(learner)
    classmate.submit("theirs = 0", mode="run")
    classmate.submit("theirs = 1", mode="run")
    learner.answer("cross-values", program="last = 1", mode="run")
    for program, mode in [("graded = 1", "submit"), ("old = 1", "run"), ("recent = 1", "run")]:
        api.answer(decoder.EXERCISE, program, key=program[:3], mode=mode)
    slot.work()
    earlier = Submission.objects.exclude(answer="recent = 1")
    earlier.update(received_at=F("received_at") - timedelta(hours=2))
    forget_measurements()
    learner.submit("new = 1", mode="run")
    assert Submission.objects.filter(answer="old = 1").exists()
    Submission.objects.filter(answer="old = 1").update(answer="old " + "#" * MB)
    forget_measurements()
    assert learner.submit("new = 2", mode="run").status_code == 202
    left = sorted(
        answer.split()[0] for answer in Submission.objects.values_list("answer", flat=True)
    )
    assert left == ["graded", "last", "new", "new", "recent", "theirs", "theirs"]
    assert sorted(Receipt.objects.values_list("key", flat=True)) == ["gra", "rec"]


def test_runs_make_way_before_anything_is_refused(learner):
    for size in (MB, 1):
        fill(learner, size, mode="run", at=timezone.now() - timedelta(minutes=1))
    assert verdict_in(learner.answer("mask-fill", blank="inf")) == "correct"


def test_receipts_for_one_submission_count_too(learner):
    api = Caller(learner)
    api.answer(decoder.EXERCISE, "waits = 1", key="a")
    before = bytes_stored_by(learner.user)
    api.answer(decoder.EXERCISE, "waits = 1", key="b" * 255)
    assert Submission.objects.count() == 1
    assert bytes_stored_by(learner.user) > before + 255


def test_few_answers_pay_for_a_measurement(learner, settings):
    settings.KAVRA_ACCOUNT_MB = 100
    with CaptureQueriesContext(connection) as captured:
        for number in range(30):
            learner.answer("mask-fill", blank=str(number))
    assert sum("study_earlierdraft" in query["sql"] for query in captured) == 2
