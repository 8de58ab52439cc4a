"""Many clients at once: how many database connections they cost, and what stalled ones do."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import urlsplit

import psutil
import requests

from kavra_platform.core.environment import default_slots
from tests.support import decoder, slow_clients
from tests.support.proxy import Proxy
from tests.support.site import eventually

from .answers import distinct_answer
from .stack import Browser, full_stack, make_learners
from .timing import Row, percentile

BURST, PAUSE_SECONDS = 30, 32
# PostgreSQL's default limit, less the connections that it reserves for a superuser.
ALLOWED_CONNECTIONS = 97
STALLED = 200
STALLS = {
    "bodies": slow_clients.stalled_post,
    "headers": slow_clients.stalled_head,
    "readers": slow_clients.stalled_reader,
}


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
