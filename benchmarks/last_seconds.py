"""A whole class submits just before the due time, and no answer may be stamped late."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from kavra_platform.core.environment import default_slots
from tests.support import slow_clients

from .answers import distinct_answer
from .stack import ACTION, Browser, full_stack, headers_of, make_learners
from .timing import Row, percentile

LEARNERS, FIRST_SECONDS, LAST_SECONDS = 500, 3, 0.1


def _request(site: Any, line: str, session: str, body: str = "") -> str:
    headers = headers_of(session) | {"Content-Length": str(len(body)), "Connection": "close"}
    return f"{slow_clients.head(site.url, line, headers).decode()}{body}"


def _send_all(site: Any, learners: list[tuple[str, int]], due: float) -> dict[str, float]:
    """Returns the time at which each program was sent."""
    programs, plans = [distinct_answer() for _ in learners], []
    for number, (session, version) in enumerate(learners):
        early = FIRST_SECONDS - (FIRST_SECONDS - LAST_SECONDS) * number / (LEARNERS - 1)
        form = urlencode({"version": version, "program": programs[number]})
        post = _request(site, f"POST {ACTION}", session, form)
        poll = _request(site, "GET ADDRESS", session)
        plans.append({"at": due - early, "post": post, "poll": poll})
    printed = subprocess.check_output(
        [sys.executable, "-P", Path(__file__).with_name("rush_client.py")],
        input=json.dumps({"port": site.port, "due": due, "learners": plans}).encode(),
        # Linux shares the cores between sessions first, so the server cannot crowd the client out.
        start_new_session=True,
    )
    return dict(zip(map(str.strip, programs), json.loads(printed), strict=True))


def measure(backends: list[str]) -> Iterator[Row]:
    with full_stack(backends[0]) as site:
        site.start_worker(default_slots())
        first, *learners = make_learners(site, LEARNERS + 1)
        Browser(site.port, first).solve(distinct_answer())
        due = time.time() + FIRST_SECONDS + 1
        sent = _send_all(site, learners, due)
        answered = time.time() - due
        rows = site.rows("SELECT answer::json, received_at FROM submissions_submission ORDER BY id")
    stamps = {program.strip(): at.timestamp() for program, at in rows[1:]}
    lags = [at - sent[program] for program, at in stamps.items()]
    in_time = sum(at < due for at in sent.values())
    late = sum(at > due for at in stamps.values())
    yield Row(
        f"{LEARNERS} answers in the last {FIRST_SECONDS} s",
        f"{in_time} sent in time, {len(stamps)} stored, {late} late",
        f"stamped {1000 * percentile(lags):.0f} ms after sending, at most {1000 * max(lags):.0f}; "
        f"all had a reply {answered:.1f} s after the due time",
        "none late",
        in_time == len(stamps) == LEARNERS and not late,
    )
