"""500 grades, an LMS that fails one request in three, and a worker that is killed mid-request."""

import itertools
import json
import random
import threading

from tests.faults.sites import start_with_people
from tests.support import decoder
from tests.support.lms import Answer, Moodle
from tests.support.services import Postgres, Redis
from tests.support.site import Learner, Site, eventually

COUNT, KILLED_AT = 500, 150
SET_UP = """
import json
from types import SimpleNamespace
from kavra_platform.lti.services import GRADE_SCOPES
from tests.platform.conftest import answered, assign
klass = Course.objects.get(slug="transformers").classes.create(name="Fall", slug="fall")
platform = Platform.objects.create(**json.loads(%r))
course = platform.courses.create(klass=klass, scopes=" ".join(GRADE_SCOPES))
course.line_items.create(assignment=assign(klass), url=%r)
for number in range(%d):
    user = User.objects.create(email=f"{number}@example.org")
    klass.enrolments.create(user=user, lms_user_id=number)
    answered(SimpleNamespace(user=user), "mask-fill", (number %% 50 + 1) / 100)
"""
IMPROVE = """
from types import SimpleNamespace
from tests.platform.conftest import answered
for enrolment in Enrolment.objects.order_by("pk")[::2]:
    answered(SimpleNamespace(user=enrolment.user), "cross-values", 1)
"""


def test_every_grade_arrives_once_with_its_last_value():
    dice, accepted = random.Random(1), itertools.count(1)
    hanging, killed, failed = threading.Event(), threading.Event(), []

    def before(request):
        if hanging.is_set():
            killed.wait()
        # A request fails unread, or is carried out and then gets an error or no answer.
        request.fate = dice.choice([503, 500, 0, *[200] * 6])
        if request.fate != 200:
            failed.append(request)
        if request.fate == 503:
            raise Answer(503)

    def after(request):
        if request.path.endswith("/scores") and next(accepted) == KILLED_AT:
            hanging.set()
            killed.wait()
        if request.fate != 200:
            raise Answer(request.fate)

    def all_sent():
        # Skips the pauses between tries, which grow to an hour.
        site.rows("UPDATE lti_score SET due_at = now() WHERE due_at > now() RETURNING 1")
        left = "SELECT 1 FROM lti_score WHERE state != 'sent' UNION SELECT 1 FROM lti_change"
        return not site.rows(left)

    with (
        Postgres() as postgres,
        Redis() as redis,
        Site(
            KAVRA_DATABASE_URL=postgres.url, KAVRA_BROKER_URL=redis.url, KAVRA_SANDBOX="local"
        ) as site,
        Moodle(site.url) as lms,
    ):
        lms.before, lms.after = before, after
        start_with_people(site, 0)
        site.manage(
            "shell", "-c", SET_UP % (json.dumps(lms.details), lms.add_column({})["id"], COUNT)
        )
        worker, learner = site.start_worker(), Learner(site.url)
        assert hanging.wait(120)
        assert learner.verdict(learner.submit(decoder.RIGHT)) == "correct"
        for process in worker.family():
            process.kill()
        killed.set()
        site.manage("shell", "-c", IMPROVE)
        # The dead worker's leases would run out after two minutes.
        site.rows("UPDATE lti_score SET leased_until = now() RETURNING 1")
        site.rows("UPDATE lti_platform SET paused_until = now() RETURNING 1")
        site.start_worker(slots=2)
        eventually(all_sent, 240)

    first = {str(number): (number % 50 + 1) / 100 for number in range(COUNT)}
    last = {user: round(points + (int(user) % 2 == 0), 2) for user, points in first.items()}
    assert lms.grades() == last
    for (_column, user), scores in lms.scores.items():
        history = [score["scoreGiven"] for score in scores]
        assert history == [last[user]] or (
            history == [first[user], last[user]] and len({*history}) == 2
        )
    assert 0.28 < len(failed) / len(lms.requests) < 0.39
