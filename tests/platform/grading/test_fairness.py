"""Preemption on a real server, with programs that sleep until their time limit."""

import pytest

from tests.faults.sites import Person, reply, start_with_people
from tests.support import decoder
from tests.support.site import Site, eventually

SLEEPER = "import time\ntime.sleep(60)"
LONG = "SELECT subject FROM grading_ticket WHERE runs_long AND lease NOTNULL"


@pytest.fixture(scope="module")
def site():
    with Site(KAVRA_SLOTS="2") as site:
        start_with_people(site, 4)
        assert reply(site.people[0].answer(decoder.RIGHT))[0] in (200, 202)
        eventually(lambda: graded(site), 60)
        yield site


def graded(site):
    query = "SELECT submission_id, verdict FROM submissions_result WHERE submission_id > %d"
    return site.rows(query % getattr(site, "before", 0) + " ORDER BY graded_at")


@pytest.mark.parametrize(
    ("by_guests", "urgent"), [(False, "# quick\n"), (True, "import time; time.sleep(0.8)\n")]
)
def test_long_runs_fill_every_slot_and_one_is_preempted_at_no_cost(site, by_guests, urgent):
    ((site.before,),) = site.rows("SELECT max(id) FROM submissions_submission")
    learner, *others = site.people
    for other in others[:2]:
        reply((Person(site, other.version) if by_guests else other).answer(SLEEPER))
    eventually(lambda: len(site.rows(LONG)) == 2)
    first, second = site.before + 1, site.before + 2
    reply(learner.answer(urgent + decoder.RIGHT))
    eventually(lambda: len(graded(site)) == 3, 90)
    assert f"Submission {second} is released" in site.logs()
    assert f"Submission {first} is released" not in site.logs()
    assert "queued again" not in site.logs()
    verdicts = {first: "timeout", second: "timeout", second + 1: "correct"}
    assert dict(graded(site)) == verdicts
    assert graded(site)[-1][0] == second
