from datetime import UTC, datetime

from kavra_platform.audit.log import record
from kavra_platform.audit.models import Entry
from kavra_platform.authoring.visibility import set_openness
from tests.platform.conftest import queries, text_of


def test_a_class_sees_its_own_entries_newest_first_in_its_zone(klass, assistant, learner, admin):
    record(None, "Set %(what)s", about=learner.place, reason="<b>ill</b>", what="<i>")
    record(admin.user, "Elsewhere")
    Entry.objects.update(at=datetime(2026, 3, 1, 21, 30, tzinfo=UTC))
    text = text_of(assistant.get("/classes/fall/audit/"))
    assert text.endswith(
        "2 Mar 2026, 00:30 UTC+03 The command line Set <i> Reason: <b>ill</b> learner "
        "2 Mar 2026, 00:30 UTC+03 teacher Started the class"
    )
    assert "1 Mar 2026, 21:30 UTC admin Elsewhere" in text_of(admin.get("/site/audit/"))


def test_entries_and_their_values_are_in_the_readers_language(course, admin):
    set_openness(course, admin.user, private=True, reveal="never")
    assert "private, answers “Never”" in text_of(admin.get("/site/audit/"))
    turkish = text_of(admin.get("/site/audit/", accept_language="tr"))
    assert ("Yapan" in turkish, "never" in turkish.lower(), "private" in turkish) == (
        True,
        False,
        False,
    )


def test_a_percentage_has_the_readers_decimal_mark(admin):
    record(admin.user, "To %(percent)s", percent="62.5")
    assert "To 62.5" in text_of(admin.get("/site/audit/"))
    assert "To 62,5" in text_of(admin.get("/site/audit/", accept_language="tr"))


def test_pages_cost_the_same_however_full(klass, learner, admin):
    few = queries(admin, "/site/audit/"), queries(admin, "/classes/fall/audit/")
    for number in range(60):
        record(admin.user, "Step %(number)s.", about=learner.place, number=number)
    assert (queries(admin, "/site/audit/"), queries(admin, "/classes/fall/audit/")) == few
    last = admin.get(f"/classes/fall/audit/?page={10**30}").text
    assert ("Step 9." in last, "Step 10." in last) == (True, False)
