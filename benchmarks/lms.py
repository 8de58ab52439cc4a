"""Measures what sending grades to an LMS costs a verdict."""

import json
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from kavra_platform.core.environment import default_slots

from .stack import Browser, full_stack, make_learners
from .timing import Row, in_turns, percentile, ratio_row

UNLINKED, LINKED = 10, 500
# The seconds that the LMS takes for a request, or None if no grade waits for it.
STATES = {"nothing to send": None, "500 grades being sent": 0.05, "an LMS that hangs": 12}
LINK = """
from types import SimpleNamespace
from kavra_platform.lti.services import GRADE_SCOPES
from tests.platform.conftest import answered, assign
klass = Course.objects.get(slug="transformers").classes.create(name="Fall", slug="fall")
platform = Platform.objects.create(client_id="1", token_url="{url}")
course = platform.courses.create(klass=klass, scopes=GRADE_SCOPES[0])
course.line_items.create(assignment=assign(klass), url="{url}")
assign(other := klass.course.classes.create(name="Other", slug="other"))
for number, user in enumerate(User.objects.order_by("pk")):
    (other if number < {unlinked} else klass).enrolments.create(user=user, lms_user_id=user.pk)
    answered(SimpleNamespace(user=user), "cross-values", 1)
"""
RESET = "UPDATE lti_score SET state = '{}', due_at = now(), version = version + 1 RETURNING 1"


class Handler(BaseHTTPRequestHandler):
    """Checks nothing, so that it takes next to no CPU from Kavra."""

    delay = 0.0

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(self.delay)
        with suppress(ConnectionError):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"access_token": "t", "expires_in": 3600}).encode())

    def log_message(self, *_: object) -> None:
        pass


def measure(backends: list[str]) -> Iterator[Row]:
    times: defaultdict[str, list[float]] = defaultdict(list)
    with full_stack(backends[0]) as site, ThreadingHTTPServer(("127.0.0.1", 0), Handler) as lms:
        threading.Thread(target=lms.serve_forever, daemon=True).start()
        # A new learner for each turn, since a long history slows a verdict too.
        browsers = [Browser(site.port, one) for one in make_learners(site, UNLINKED + LINKED)]
        unlinked, linked = iter(browsers[:UNLINKED]), iter(browsers[UNLINKED:])
        site.manage(
            "shell",
            "-c",
            LINK.format(unlinked=UNLINKED, url=f"http://127.0.0.1:{lms.server_port}/"),
        )
        site.start_worker(default_slots())
        in_turns({"warm": (next(unlinked).solve, 100)}, 1)
        for _round in range(3):
            for state, delay in STATES.items():
                Handler.delay = delay or 0
                site.rows(RESET.format("waiting" if delay else "sent"))
                site.rows("UPDATE lti_platform SET failures = 0 RETURNING 1")
                time.sleep(2.5)
                solve = next(linked if delay else unlinked).solve
                times[state] += in_turns({state: (solve, 100)}, 1)[state]
            # Lets the hanging requests time out.
            site.rows(RESET.format("sent"))
            time.sleep(10)
        lms.shutdown()
    usual = times.pop("nothing to send")
    for state, measured in times.items():
        for name, share in (("median", 50), ("p95", 95)):
            figures = percentile(measured, share), percentile(usual, share)
            yield ratio_row(f"Submit to verdict, {name}, {state}", *figures, "no LMS")
