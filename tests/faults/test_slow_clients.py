"""Slow clients hold no thread, and an answer's time is that of its last byte."""

import sqlite3
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
import requests

from tests.faults.sites import ANSWER, reply, start_with_people
from tests.support import decoder, slow_clients
from tests.support.proxy import Proxy
from tests.support.site import Site

STALLS = [slow_clients.stalled_post, slow_clients.stalled_head, slow_clients.stalled_reader]


@pytest.fixture(scope="module")
def site():
    with Site(KAVRA_SLOTS="1") as site:
        start_with_people(site, 62)
        yield site
        assert "Traceback" not in site.logs()


def stamps(site, mark):
    query = f"SELECT received_at FROM submissions_submission WHERE answer LIKE '%{mark}%'"
    return [datetime.fromisoformat(at).replace(tzinfo=UTC) for (at,) in site.rows(query)]


@pytest.mark.parametrize("stall", STALLS)
@pytest.mark.parametrize("behind_caddy", [False, True])
def test_a_page_comes_while_200_clients_stall(site, stall, behind_caddy):
    with ExitStack() as stack:
        url, certificate = site.url, None
        if behind_caddy:
            proxy = stack.enter_context(Proxy())
            proxy.upstream, url, certificate = site.port, proxy.url, proxy.certificate
            proxy.start()
        for _ in range(200):
            stack.enter_context(stall(url, certificate))
        page = requests.get(url + decoder.LESSON, verify=certificate, timeout=25)
    assert page.status_code == 200


def test_answers_keep_their_time_while_every_thread_is_stuck(site):
    with closing(sqlite3.connect(site.home / "kavra.sqlite3", timeout=20)) as database:
        database.execute("BEGIN IMMEDIATE")
        sent = [person.answer("# in time") for person in site.people[:30]]
        sent += [person.answer_by_api("# in time") for person in site.people[30:60]]
        time.sleep(3)
        due = datetime.now(UTC)
    assert {reply(each)[0] for each in sent} <= {200, 201, 202}
    assert [at < due for at in stamps(site, "in time")] == [True] * 60


def all_but_the_last_byte(site, person, program, forged=()):
    form, client = person.form(program).encode(), slow_clients.connect(site.url)
    headers = person.headers | {"Content-Length": len(form)} | dict(forged)
    client.sendall(slow_clients.head(site.url, f"POST {ANSWER}", headers) + form[:-1])
    return client


def test_a_client_can_neither_hold_nor_forge_an_early_time(site):
    names = ["kavra.received_at", "Kavra-Received-At", "X-Request-Start", "Date"]
    forged = dict.fromkeys(names, "2020-01-01T00:00:00Z")
    with all_but_the_last_byte(site, site.people[60], "# held", forged) as client:
        time.sleep(1)
        due = datetime.now(UTC)
        client.sendall(b"d")
        assert client.recv(11) == b"HTTP/1.1 20"
    assert [at >= due for at in stamps(site, "held")] == [True]


def test_an_answer_that_was_cut_short_is_not_taken(site):
    person = site.people[61]
    with all_but_the_last_byte(site, person, "# cut short"):
        time.sleep(0.5)
    assert reply(person.answer("# cut nothing"))[0] in (200, 202)
    assert len(stamps(site, "cut ")) == 1


def test_the_longest_stalled_upload_makes_room_and_an_answer_never_does(site):
    with ExitStack() as stack:
        small = stack.enter_context(slow_clients.stalled_post(site.url))
        first, *_, last = (
            stack.enter_context(slow_clients.stalled_post(site.url, size=20 * 2**20))
            for _ in range(14)
        )
        assert first.recv(12) == b"HTTP/1.1 408"
        for client, status in ((last, b"413"), (small, b"403")):
            client.sendall(b"a")
            assert client.recv(12) == b"HTTP/1.1 " + status
