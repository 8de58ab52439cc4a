"""Starts the full stack on loopback: web, Celery, Redis, and PostgreSQL with fsync on."""

import http.client
import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from tests.support import decoder
from tests.support.services import Postgres, Redis
from tests.support.site import Site

ACTION = f"/courses/transformers/questions/{decoder.EXERCISE}/"
CSRF = "a" * 32

# Learners are created directly, since signing up would spend seconds on hashing passwords.
MAKE_LEARNERS = """
import json, uuid
from django.db import transaction
from django.test import Client
from kavra_platform.accounts.models import User
from kavra_platform.courses.models import Question
version = Question.objects.get(slug={exercise!r}).current_id
learners = []
with transaction.atomic():
    for _ in range({count}):
        client, email = Client(), uuid.uuid4().hex + "@example.org"
        client.force_login(User.objects.create_user(email, name="Learner"))
        learners.append([client.cookies["sessionid"].value, version])
print(json.dumps(learners))
"""


@contextmanager
def full_stack(backend: str) -> Iterator[Any]:
    with (
        Redis() as redis,
        Postgres(fsync="on") as postgres,
        Site(
            KAVRA_DATABASE_URL=postgres.url, KAVRA_BROKER_URL=redis.url, KAVRA_SANDBOX=backend
        ) as site,
    ):
        site.start_web()
        yield site


def make_learners(site: Any, count: int) -> list[tuple[str, int]]:
    """Creates learners. Returns each one's session key, with the id of the exercise's version."""
    script = MAKE_LEARNERS.format(exercise=decoder.EXERCISE, count=count)
    return list(json.loads(site.manage("shell", "--no-imports", "-c", script)))


def headers_of(session: str) -> dict[str, str]:
    return {
        "Cookie": f"sessionid={session}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
        "Content-Type": "application/x-www-form-urlencoded",
    }


def data_attribute(name: str, html: str) -> str:
    match = re.search(f'data-{name}="([^"]+)"', html)
    return match[1] if match else ""


class Browser:
    """Submits and polls as the lesson page does, with little CPU, since it shares the cores."""

    def __init__(self, port: int, learner: tuple[str, int]) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._headers, self._version = headers_of(learner[0]), learner[1]
        self._cookies = {"sessionid": learner[0], "csrftoken": CSRF}
        self._asked_at = 0.0

    def ask(self, path: str, body: str | None = None) -> str:
        # The server closes an idle connection after 30 s.
        if time.monotonic() > self._asked_at + 10:
            self._connection.close()
        self._asked_at = time.monotonic()
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        headers = self._headers | {"Cookie": cookies}
        self._connection.request("POST" if body else "GET", path, body, headers)
        response = self._connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        return response.read().decode()

    def send(self, program: str, exercise: str = decoder.EXERCISE, version: int = 0) -> str:
        form = {"version": version or self._version, "program": program}
        return self.ask(ACTION.replace(decoder.EXERCISE, exercise), urlencode(form))

    def verdict_on(self, program: str, exercise: str = decoder.EXERCISE, version: int = 0) -> str:
        html = self.send(program, exercise, version)
        deadline = time.monotonic() + 60
        while (address := data_attribute("poll", html)) and time.monotonic() < deadline:
            time.sleep(int(data_attribute("after", html)) / 1000)
            html = self.ask(address)
        return html

    def solve(self, program: str) -> None:
        if data_attribute("verdict", html := self.verdict_on(program)) != "correct":
            raise RuntimeError(f"a right answer got: {html}")
