"""The metrics and the status page, tested in one process."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from kavra_platform.grading import health, queue
from kavra_platform.operations import counters
from kavra_platform.operations.models import Tally
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import BLANK, Person, text_of
from tests.support import decoder

TOKEN = "a token of enough length"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def samples(text):
    found = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {" ".join([each.name, *each.labels.values()]): each.value for each in found}


@pytest.fixture
def scrape(db, settings):
    settings.KAVRA_METRICS_TOKEN = TOKEN
    # What other tests have counted.
    counters.save()
    Tally.objects.all().delete()
    return lambda: samples(Client().get("/metrics", headers=BEARER).text)


def test_metrics_are_closed_without_the_token(admin, settings):
    assert admin.get("/metrics", Authorization="Bearer ").status_code == 404
    settings.KAVRA_METRICS_TOKEN = TOKEN
    for header in ("", "Bearer", "Bearer ğ", f"Basic {TOKEN}", f"Bearer {TOKEN}x"):
        assert admin.get("/metrics", Authorization=header).status_code == 401


def test_a_program_is_followed_from_the_queue_to_its_verdict(
    learner, slot, scrape, django_capture_on_commit_callbacks, django_assert_num_queries
):
    learner.submit(decoder.RIGHT)
    Submission.objects.update(received_at=F("received_at") - timedelta(seconds=100))
    before = scrape()
    assert before["kavra_queue_depth submission waiting"] == 1
    assert 100 < before["kavra_longest_wait_seconds"] < 200
    assert before["kavra_verdicts_total submit correct"] == 0
    with django_capture_on_commit_callbacks(execute=True):
        slot.work()
    learner.user.delete()
    with django_assert_num_queries(5):
        after = scrape()
    assert after["kavra_queue_depth submission waiting"] == 0
    assert after["kavra_verdicts_total submit correct"] == 1
    assert [after[f"kavra_waiting_seconds_bucket {le}"] for le in ("60.0", "300.0")] == [0, 1]
    assert after["kavra_grading_seconds_count"] == 1
    assert 0 < after["kavra_grading_seconds_sum"] < 100


def test_counts_wait_for_a_database_that_is_away(sync, scrape, monkeypatch):
    sync(one=BLANK % "yes")
    Person("learner").answer("q", blank="no")
    monkeypatch.setattr(connection, "close", lambda: None)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE operations_tally RENAME TO away")
        assert Client().get("/metrics", headers=BEARER).status_code == 503
        cursor.execute("ALTER TABLE away RENAME TO operations_tally")
    assert scrape()["kavra_verdicts_total submit wrong"] == 1


def test_the_page_shows_workers_and_the_queue_to_admins_alone(admin, teacher, learner, slot):
    assert Client().get("/operations/").status_code == 302
    assert [each.get("/operations/").status_code for each in (teacher, learner)] == [403, 403]
    assert "No worker is ready" in text_of(admin.get("/operations/"))
    assert 'href="/operations/"' in admin.get("/site/people/").text
    health.report(slot._id, ready=True)
    learner.submit(decoder.RIGHT)
    teacher.submit(decoder.RIGHT)
    first = queue.claim_next().subject
    page = text_of(admin.get("/operations/"))
    assert "In the queue 1 In a sandbox 1" in page
    assert "Ready slots 1" in page
    assert f"{first} In a sandbox learner 1 Submission {first + 1} In the queue teacher 0" in page
    assert "softmax" not in page
