from datetime import UTC, datetime
from importlib import import_module

from kavra_platform.audit.actions import Action
from kavra_platform.audit.log import record
from kavra_platform.audit.models import Entry
from kavra_platform.authoring.visibility import set_visibility
from tests.platform.conftest import queries, text_of


def test_a_class_sees_its_own_entries_newest_first_in_its_zone(klass, assistant, learner, admin):
    record(
        None, Action.SECTION_CHANGED, about=learner.enrolment, reason="<b>ill</b>", section="<i>"
    )
    record(admin.user, Action.ACCOUNT_ERASED)
    Entry.objects.update(at=datetime(2026, 3, 1, 21, 30, tzinfo=UTC))
    text = text_of(assistant.get("/classes/fall/audit/"))
    assert text.endswith(
        "2 Mar 2026, 00:30 UTC+03 The command line Moved them to the section <i> "
        "Reason: <b>ill</b> learner "
        "2 Mar 2026, 00:30 UTC+03 teacher Started the class"
    )
    assert "1 Mar 2026, 21:30 UTC admin Erased the account" in text_of(admin.get("/site/audit/"))


def test_entries_and_their_values_are_in_the_readers_language(course, admin):
    set_visibility(course, admin.user, private=True, reveal="never")
    assert "private, answers “Never”" in text_of(admin.get("/site/audit/"))
    turkish = text_of(admin.get("/site/audit/", accept_language="tr"))
    assert ("Yapan" in turkish, "never" in turkish.lower(), "private" in turkish) == (
        True,
        False,
        False,
    )


def test_a_percentage_has_the_readers_decimal_mark(admin):
    record(admin.user, Action.SCORE_SET, question="q", percent="62.5")
    assert "to 62.5 percent" in text_of(admin.get("/site/audit/"))
    assert "62,5" in text_of(admin.get("/site/audit/", accept_language="tr"))


def test_pages_cost_the_same_however_full(klass, learner, admin):
    few = queries(admin, "/site/audit/"), queries(admin, "/classes/fall/audit/")
    for number in range(60):
        record(admin.user, Action.QUESTION_REGRADED, about=learner.enrolment, question=number)
    assert (queries(admin, "/site/audit/"), queries(admin, "/classes/fall/audit/")) == few
    last = admin.get(f"/classes/fall/audit/?page={10**30}").text
    assert ("“9”" in last, "“10”" in last) == (True, False)


def test_every_action_that_the_first_release_stored_still_has_its_words():
    ids = import_module("kavra_platform.audit.migrations.0002_action_ids").IDS
    assert len(set(ids.values())) == len(ids) > 40
    assert set(ids.values()) <= set(Action.values)
