import asyncio
import threading

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError
from django.http import StreamingHttpResponse
from django.urls import path

from kavra_platform.core import threads
from kavra_platform.web import transfers, urls
from kavra_platform.web.gateway import Gateway

MB = 2**20


@pytest.fixture(autouse=True)
def new_semaphores(monkeypatch):
    """A semaphore stays with the event loop that first waited for it, and each test has its own."""
    monkeypatch.setattr(threads, "_working", asyncio.Semaphore(threads.MAX_WORKING))
    monkeypatch.setattr(threads, "_starting", asyncio.Semaphore(threads.MAX_STARTING))


def download(request):
    def rows():
        yield "the first row"
        raise OperationalError

    return StreamingHttpResponse(rows())


urlpatterns = [path("download", download), *urls.urlpatterns]
handler500 = urls.handler500


async def for_ever(*_):
    await asyncio.Event().wait()


def scope(path=b"/", **headers):
    return {
        "method": "GET",
        "raw_path": path,
        "query_string": b"",
        "server": ("localhost", 80),
        "client": ("127.0.0.1", 1),
        "scheme": "http",
        "http_version": "1.1",
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }


async def ask(gateway, request, reads=True):
    """Returns the status and body that a client gets when it sends no body of its own."""
    sent = []

    async def send(message):
        sent.append(message)
        if "body" in message and not reads:
            await for_ever()

    await gateway(request, for_ever, send)
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


def giving(body):
    def application(environ, start):
        start("200 OK", [])
        return [body(environ)]

    return Gateway(application, MB)


def test_an_idle_client_times_out(monkeypatch):
    monkeypatch.setattr(transfers, "IDLE_TIMEOUT_SECONDS", 0.01)
    gateway = giving(lambda _: bytes(MB))
    assert asyncio.run(ask(gateway, scope(**{"content-length": "9"}))) == (408, b"")
    assert len(asyncio.run(ask(gateway, scope(), reads=False))[1]) < MB


def test_an_unread_reply_makes_room_for_one_that_is_read(monkeypatch):
    monkeypatch.setattr(transfers, "BUDGET_BYTES", 4 * MB)
    made = threading.Semaphore(0)
    gateway = giving(lambda _: made.release() or bytes(3 * MB))

    async def both():
        unread = asyncio.create_task(ask(gateway, scope(), reads=False))
        await asyncio.to_thread(made.acquire)
        while not unread.done():
            assert await ask(gateway, scope()) == (200, bytes(3 * MB))
        assert len(unread.result()[1]) < MB

    asyncio.run(asyncio.wait_for(both(), 30))


def test_a_header_with_underscores_cannot_pass_for_the_proxys():
    gateway = giving(lambda environ: environ["HTTP_X_FORWARDED_PROTO"].encode())
    request = scope(**{"x_forwarded_proto": "https", "x-forwarded-proto": "http"})
    assert asyncio.run(ask(gateway, request)) == (200, b"http")


@pytest.mark.urls(__name__)
def test_a_download_that_fails_halfway_gives_an_error_page(transactional_db):
    status, page = asyncio.run(ask(Gateway(get_wsgi_application(), MB), scope(b"/download")))
    assert (status, b"database is out of reach" in page, b"first row" in page) == (503, True, False)


def test_requests_that_wait_for_a_verdict_do_not_block_others():
    verdicts, all_working = threading.Event(), threading.Barrier(threads.MAX_WORKING, timeout=30)

    def wait():
        return threads.begin_waiting() and verdicts.wait(30)

    async def crowd():
        waiting = asyncio.gather(*(threads.run(wait) for _ in range(threads.MAX_WAITING + 5)))
        await asyncio.sleep(0)
        await asyncio.gather(*(threads.run(all_working.wait) for _ in range(threads.MAX_WORKING)))
        verdicts.set()
        return await waiting

    assert sorted(asyncio.run(crowd())) == [False] * 5 + [True] * threads.MAX_WAITING
