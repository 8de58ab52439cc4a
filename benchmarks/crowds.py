"""Many clients at once: the connections that they cost, those that stall, and the last seconds."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

import psutil
import requests

from kavra_platform.environment import default_slots
from tests import decoder, slow_clients
from tests.proxy import Proxy
from tests.site import eventually

from .answers import distinct_answer
from .stack import ACTION, Browser, found, full_stack, headers_of, make_learners
from .timing import Row, percentile

BURST, PAUSE_SECONDS = 30, 32
# PostgreSQL's default, less those that it reserves for a superuser.
ALLOWED_CONNECTIONS = 97
STALLED = 200
STALLS = {
    "bodies": slow_clients.stalled_post,
    "headers": slow_clients.stalled_head,
    "readers": slow_clients.stalled_reader,
}
LEARNERS, FIRST_SECONDS, LAST_SECONDS = 500, 3, 0.1


def _held(site: Any, process: Any) -> int:
    port, count = urlsplit(site.environment["KAVRA_DATABASE_URL"]).port, 0
    first = process.family()[0]
    for member in (first, *first.children()):
        with suppress(psutil.NoSuchProcess):
            count += sum(each.raddr[1:] == (port,) for each in member.net_connections("tcp"))
    return count


def connections(backends: list[str]) -> Iterator[Row]:
    with full_stack(backends[0]) as site, ThreadPoolExecutor(BURST) as pool:
        process = site.start_worker(default_slots())
        browsers = [Browser(site.port, learner) for learner in make_learners(site, BURST)]
        web, worker = [], 0
        for pause in (0, PAUSE_SECONDS):
            time.sleep(pause)
            list(pool.map(lambda browser: browser.solve(distinct_answer()), browsers))
            web.append(_held(site, site.web))
            worker = max(worker, _held(site, process))
    total = max(web) + 10 * 8 * worker / default_slots()
    yield Row(
        "Connections held",
        f"web {web[0]}, then {web[1]}; {worker} for a worker of {default_slots()} slots",
        f"{total:.0f} with ten workers of 8 slots",
        f"≤ {ALLOWED_CONNECTIONS}",
        total <= ALLOWED_CONNECTIONS,
    )


def _page_seconds(url: str, certificate: str | None) -> list[float]:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        requests.get(url + decoder.LESSON, verify=certificate, timeout=30).raise_for_status()
        times.append(time.perf_counter() - start)
    return times


def stalled(backends: list[str]) -> Iterator[Row]:
    with full_stack(backends[0]) as site, Proxy() as proxy:
        proxy.upstream = site.port
        proxy.start()
        web = site.web.family()[1]
        ways = {"direct": (site.url, None), "behind Caddy": (proxy.url, proxy.certificate)}
        for way, address in ways.items():
            usual = percentile(_page_seconds(*address))
            for name, stall in STALLS.items():
                before = web.memory_info().rss
                with ExitStack() as clients:
                    for _ in range(STALLED):
                        clients.enter_context(stall(*address))
                    # A reader has not stalled until the kernel's buffers are full.
                    eventually(lambda: web.cpu_percent(0.5) < 5, 60)
                    slowest = max(_page_seconds(*address))
                    grown = (web.memory_info().rss - before) / 1e6
                yield Row(
                    f"A page beside {STALLED} stalled {name}, {way}",
                    f"{slowest * 1000:.0f} ms, {grown:+.0f} MB",
                    f"{slowest / usual:.1f} × alone ({usual * 1000:.0f} ms)",
                    "≤ 1 s",
                    slowest <= 1,
                )


async def _exchange(site: Any, request: str, session: str, body: str = "") -> tuple[float, str]:
    """When the request was sent, and the reply with its head."""
    headers = headers_of(session) | {"Content-Length": str(len(body)), "Connection": "close"}
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    sent_at = time.time()
    writer.write(slow_clients.head(site.url, request, headers) + body.encode())
    reply = await asyncio.wait_for(reader.read(), 180)
    writer.close()
    return sent_at, reply.decode()


async def _rush(site: Any, learners: list[tuple[str, int]], due: float) -> dict[str, float]:
    """When each program was sent. Until the due time, learners also poll as the page does."""

    async def send(number: int, session: str, version: int) -> tuple[str, float]:
        program = distinct_answer()
        early = FIRST_SECONDS - (FIRST_SECONDS - LAST_SECONDS) * number / (LEARNERS - 1)
        await asyncio.sleep(due - early - time.time())
        form = urlencode({"version": version, "program": program})
        sent_at, reply = await _exchange(site, f"POST {ACTION}", session, form)
        while (address := found("poll", reply)) and time.time() < due:
            await asyncio.sleep(int(found("after", reply)) / 1000)
            _, reply = await _exchange(site, f"GET {address}", session)
        return program.strip(), sent_at

    return dict(await asyncio.gather(*(send(n, *learner) for n, learner in enumerate(learners))))


def last_seconds(backends: list[str]) -> Iterator[Row]:
    with full_stack(backends[0]) as site:
        site.start_worker(default_slots())
        first, *learners = make_learners(site, LEARNERS + 1)
        Browser(site.port, first).solve(distinct_answer())
        due = time.time() + FIRST_SECONDS + 0.5
        sent = asyncio.run(_rush(site, learners, due))
        answered = time.time() - due
        rows = site.rows("SELECT answer::json, received_at FROM submissions_submission ORDER BY id")
    stamps = {program.strip(): at.timestamp() for program, at in rows[1:]}
    lags = [at - sent[program] for program, at in stamps.items()]
    # On a machine that is too busy, the client itself falls behind.
    in_time = [program for program in stamps if sent[program] < due]
    late = sum(stamps[program] > due for program in in_time)
    yield Row(
        f"{LEARNERS} answers in the last {FIRST_SECONDS} s",
        f"{len(stamps)} stored, {len(in_time)} sent in time, {late} of those late",
        f"stamped {1000 * percentile(lags):.0f} ms after sending, at most {1000 * max(lags):.0f}; "
        f"all had a reply {answered:.1f} s after the due time",
        "none late",
        len(in_time) == LEARNERS and not late,
    )
