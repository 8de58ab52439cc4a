"""Lessons with `libraries` on a site: warming the slots, and a library that the site lacks."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.authoring.uploads import create_upload, publish
from kavra_platform.core.exceptions import Refused
from kavra_platform.grading import warming
from kavra_platform.grading.models import Ticket, WantedLibraries
from kavra_platform.grading.queue import MAX_TRIES
from kavra_platform.grading.slot import slot_sandbox
from kavra_platform.submissions.models import Result
from kavra_sandbox import Sandbox
from tests.platform.conftest import Person
from tests.support.site import eventually

pytestmark = pytest.mark.django_db


def step(*libraries):
    asked = {"id": "q", "type": "code", "prompt": "P", "solution": "print(1)"}
    return json.dumps(asked | {"libraries": libraries})


@pytest.fixture
def without_torch(monkeypatch):
    monkeypatch.setattr(Sandbox, "installed_libraries", lambda _: ("pandas",))


def test_opening_a_lesson_loads_its_libraries_in_a_slot(sync):
    sync(one=step("pandas"))
    with Sandbox("local") as sandbox:
        warmer = warming.Warmer(sandbox)
        assert Person("ada").get("/courses/c/one/").status_code == 200
        warmer.tick()
        eventually(lambda: list(sandbox.warm_libraries()) == [("pandas",)])


def test_a_request_is_written_once_a_minute_and_a_plain_lesson_makes_none(
    django_assert_num_queries,
):
    with django_assert_num_queries(0):
        warming.request([(), ()])
    warming.request([("pandas",)])
    with django_assert_num_queries(1):
        warming.request([("pandas",)])
    WantedLibraries.objects.update(wanted_at=(long_ago := timezone.now().replace(year=2020)))
    warming.request([("pandas",)])
    assert WantedLibraries.objects.get().wanted_at > long_ago


def test_the_slots_share_the_workers_budget(settings):
    settings.KAVRA_LIBRARY_MB, settings.KAVRA_SLOTS = 900, 3
    assert slot_sandbox()._library_runners._budget_mb == 300


def test_an_upload_that_needs_a_missing_library_is_refused(slot, without_torch):
    lesson = f"{{format: 1, id: one, title: T, steps: [{step('torch')}]}}"
    upload = create_upload(None, "one.yaml", lesson.encode())
    slot.work()
    upload.refresh_from_db()
    (problem,) = upload.problems
    assert "`kavra add-torch`" in problem["message"]
    with pytest.raises(Refused):
        publish(upload)


def test_an_answer_on_a_worker_without_the_library_is_our_fault(sync, slot, without_torch):
    sync(one=step("torch"))
    Person("ada").answer("q", program="print(1)")
    for _ in range(MAX_TRIES):
        Ticket.objects.update(due_at=timezone.now() - timedelta(seconds=1))
        slot.work()
    assert list(Result.objects.values_list("verdict", "score")) == [("failed", None)]
