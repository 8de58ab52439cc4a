"""A whole class starts an exam together, and hands in at the bell, while a worker is killed."""

import http.client
import json
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from urllib.parse import urlencode

from tests.support.site import eventually

from .answers import SHARES
from .stack import full_stack, headers_of, make_learners
from .timing import Row, percentile

LEARNERS, START_SECONDS, LAST_SECONDS = 500, 10, 3
SET_EXAM = """
from datetime import timedelta
from django.utils import timezone
from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class, Enrolment
from kavra_platform.courses.models import Lesson
lesson, now = Lesson.objects.get(slug="arrays"), timezone.now()
klass = Class.objects.create(slug="hall", name="Hall", course=lesson.course)
Enrolment.objects.bulk_create(Enrolment(klass=klass, user=each) for each in User.objects.all())
window = {"opens_at": now, "due_at": now + timedelta(hours=2), "duration": 60}
print(klass.assignments.create(lesson=lesson, access_code="softmax", **window).pk)
"""
MOVE_BELL = "UPDATE classes_sitting SET ends_at = to_timestamp({}) RETURNING id"
GRADED = """
    SELECT count(*) FROM submissions_result r JOIN courses_question q ON q.id = r.question_id
    WHERE q.slug = '{}' AND r.score = 1
"""


class Reply(NamedTuple):
    status: int
    seconds: float
    is_paper: bool


def _post(port: int, session: str, path: str, form: dict[str, Any], at: float = 0) -> Reply:
    """Times a request from the moment for which it was planned."""
    time.sleep(max(at - time.time(), 0))
    started, connection = (
        at or time.time(),
        http.client.HTTPConnection("127.0.0.1", port, timeout=120),
    )
    connection.request("POST", path, urlencode(form), headers_of(session))
    response = connection.getresponse()
    is_paper = b"exam-bar" in response.read()
    connection.close()
    return Reply(response.status, time.time() - started, is_paper)


def _together(act: Callable[[int], list[Reply]]) -> list[Reply]:
    with ThreadPoolExecutor(LEARNERS) as pool:
        return [reply for replies in pool.map(act, range(LEARNERS)) for reply in replies]


def measure(backends: list[str]) -> Iterator[Row]:
    with full_stack(backends[0]) as site:
        doomed = site.start_worker()
        site.start_worker()
        early, *sessions = (session for session, _ in make_learners(site, LEARNERS + 1))
        page = f"/exams/{site.manage('shell', '--no-imports', '-c', SET_EXAM).strip()}/"
        start, programs = (
            {"start": "", "code": "softmax"},
            [f"{SHARES.solution}# {n}" for n in range(LEARNERS)],
        )
        _post(site.port, early, page, start)
        began = time.time() + 1

        def press_start(number: int) -> list[Reply]:
            at = began + START_SECONDS * number / LEARNERS
            return [_post(site.port, sessions[number], page, start, at)]

        pages = _together(press_start)
        bell = time.time() + LAST_SECONDS + 2
        site.rows(MOVE_BELL.format(bell))

        def finish(number: int) -> list[Reply]:
            """Saves a program for the first time, and then hands in."""
            at = bell - LAST_SECONDS * (1 - number / LEARNERS)
            draft = {"typed": json.dumps({"program": [programs[number]]}), "writer": "a", "edit": 1}
            address = f"{page}questions/{SHARES.id}/draft/"
            saved = _post(site.port, sessions[number], address, draft, at)
            return [saved, _post(site.port, sessions[number], page, {"hand_in": ""})]

        def graded() -> int:
            return int(site.rows(GRADED.format(SHARES.id))[0][0])

        ends = _together(finish)
        eventually(lambda: graded() > LEARNERS // 10, 300)
        doomed.stop(signal.SIGKILL)
        eventually(lambda: not site.rows("SELECT 1 FROM grading_ticket"), 300)
        done, counted = time.time() - bell, graded()
        late = len(site.rows("SELECT 1 FROM classes_sittingevent WHERE kind = 'too_late'"))
    times, errors = [reply.seconds for reply in pages], sum(r.status >= 500 for r in pages + ends)
    p95, shown = percentile(times, 95), sum(reply.is_paper for reply in pages)
    yield Row(
        f"{LEARNERS} learners press Start within {START_SECONDS} s",
        f"first page p95 {p95:.2f} s",
        f"median {percentile(times):.2f} s; {shown} got the paper",
        "2 s",
        p95 < 2 and shown == LEARNERS,
    )
    yield Row(
        f"All save and hand in in the last {LAST_SECONDS} s, and a worker is killed",
        f"{counted} graded as right, {late} late, {errors} replies 5xx",
        f"all graded {done:.0f} s after the bell",
        "none lost, late or 5xx",
        (counted, late, errors) == (LEARNERS, 0, 0),
    )
