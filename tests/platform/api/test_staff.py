"""Rosters, gradebooks and sync."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from kavra_platform.audit.models import Entry
from kavra_platform.courses.models import Course
from tests.platform.api.conftest import LONE_LESSON, ROSTER, Caller, failure
from tests.platform.conftest import Person, answered, assign
from tests.support import decoder

ISIL = {"number": "00107", "name": "Işıl Çağlayan", "email": "isil@example.org", "section": "A"}


@pytest.fixture
def staff(klass, teacher):
    return Caller(teacher)


def send_roster(staff, text, query):
    return staff.send("POST", f"/classes/fall/roster/import?{query}", file=("list.csv", text))


def test_a_dry_run_and_then_the_import(staff, klass):
    klass.enrolments.create(name="Gone", number="1", listed=True)
    plan = send_roster(staff, ROSTER, "dry_run=true").json()
    assert (plan["applied"], plan["added"], plan["new_sections"]) == (False, [ISIL], ["A"])
    assert [place["name"] for place in plan["missing"]] == ["Gone"]
    assert klass.enrolments.count() == 2
    done = send_roster(staff, ROSTER, f"dry_run=false&drop_missing=true&mark={plan['mark']}")
    assert done.json() == plan | {"applied": True}
    roster = staff.get("/classes/fall/roster")["items"]
    assert [(p["number"], p["has_account"], p["dropped"]) for p in roster] == [
        ("00042", True, False),
        ("00107", False, False),
        ("1", False, True),
    ]
    assert str(Entry.objects.first()) == "Imported a roster: 1 added, 0 changed, 1 dropped"
    (moved,) = send_roster(staff, ROSTER.replace(",A", ",B"), "dry_run=false").json()["changed"]
    assert (moved["before"]["section"], moved["after"]["section"]) == ("A", "B")


def test_an_import_is_all_or_nothing(staff, klass):
    broken = send_roster(staff, f"{ROSTER}9,Someone,not an address,A\n", "dry_run=false")
    assert failure(broken) == (422, "invalid_file")
    assert [detail["row"] for detail in broken.json()["error"]["details"]] == [3]
    assert failure(send_roster(staff, "", "dry_run=false&drop_missing=true"))[1] == "invalid_file"
    assert failure(send_roster(staff, ROSTER, "dryrun=true")) == (422, "invalid")
    assert failure(send_roster(staff, ROSTER, "dry_run=false&mark=old")) == (409, "conflict")
    assert failure(send_roster(staff, "x" * (10 * 2**20 + 1), "dry_run=true")) == (413, "too_large")
    assert klass.enrolments.count() == 1


def test_the_gradebook_in_pages(staff, klass, learner):
    now = timezone.now()
    assign(klass, due_at=now - timedelta(days=1), late_until=now + timedelta(days=1))
    answered(learner, decoder.EXERCISE, 1)

    def page(query):
        with CaptureQueriesContext(connection) as queries:
            return staff.get(f"/classes/fall/gradebook?{query}"), len(queries)

    (row,) = page("")[0]["items"]
    (mark,) = (mark for mark in row["grades"][0]["marks"] if mark["score"] is not None)
    assert (mark["question"], mark["score"], mark["late"]) == (decoder.EXERCISE, 0.5, True)
    assert row["earned"] == mark["points"] / 2
    for number in "123":
        klass.enrolments.create(name="N", number=number, dropped=number == "3")
    (first, few), (last, _), (_, many) = page("limit=1"), page("limit=2&offset=1"), page("")
    assert (first["total"], first["next_offset"], last["next_offset"], many) == (3, 1, None, few)
    assert [(r["place"]["number"], r["earned"]) for r in last["items"]] == [
        ("1", None),
        ("2", None),
    ]
    assert page("offset=9")[0] == {"items": [], "total": 3, "next_offset": None}


def upload(author, text, query="", name="extra.yaml"):
    return author.send("POST", f"/uploads?{query}", file=(name, text))


def test_sync_from_the_upload_to_publishing(db, slot):
    author, rival = (Caller(Person(name, is_author=True)) for name in ("author", "rival"))
    sent = upload(author, LONE_LESSON).json()
    path = f"/uploads/{sent['id']}"
    assert sent["state"] == "checking"
    assert failure(author.send("POST", f"{path}/publish")) == (409, "conflict")
    slot.work()
    assert author.get(path)["state"] == "ready"
    changes = author.get(f"{path}/changes")
    assert changes["changes"]
    assert not Course.objects.exists()
    assert author.send("POST", f"{path}/publish").json() == changes
    assert author.get(path)["state"] == "published"
    assert author.get(f"{path}/changes") == {"changes": []}

    theirs = upload(rival, LONE_LESSON).json()["id"]
    slot.work()
    assert failure(rival.send("POST", f"/uploads/{theirs}/publish")) == (409, "conflict")
    assert failure(upload(rival, LONE_LESSON, "into=extra")) == (422, "invalid")
    assert upload(author, LONE_LESSON, "into=extra").status_code == 201


def test_files_that_do_not_pass(db, slot):
    author = Caller(Person("author", is_author=True))
    assert failure(upload(author, "x", name="notes.txt")) == (422, "invalid")
    path = f"/uploads/{upload(author, '#' * 3 * 2**20).json()['id']}"
    slot.work()
    checked = author.get(path)
    assert (checked["state"], checked["problems"][0]["file"]) == ("rejected", "extra.yaml")
    assert failure(author.send("GET", f"{path}/changes")) == (409, "conflict")
