"""Tells a slot that there is work. A ring carries nothing, so it may be lost or doubled."""

import logging
import threading
from contextlib import suppress
from functools import cache
from queue import Empty, Full, Queue

import redis
from django.conf import settings

from ..core import pool
from ..core.sql import first_row

logger = logging.getLogger(__name__)

# A list in Redis, on which slots that have just run out of work block.
LINGERING = "kavra.lingering"
LINGER_SECONDS = 1
ALL_BUSY = """
    SELECT count(*) > 0 AND count(*) >= (SELECT count(*) FROM grading_heartbeat)
    FROM grading_ticket WHERE lease IS NOT NULL
"""

_rings: Queue[None] = Queue(maxsize=16)
_forwarding = threading.Lock()


@cache
def _broker() -> redis.Redis:
    return redis.Redis.from_url(
        settings.KAVRA_BROKER_URL, socket_timeout=3, socket_connect_timeout=2, retry=None
    )


def _wake_a_lingering_slot() -> bool:
    """What a blocked slot has not taken at once is taken back."""
    pipeline = _broker().pipeline(transaction=False)
    pipeline.rpush(LINGERING, "")
    pipeline.lpop(LINGERING)
    return pipeline.execute()[1] is None


def all_busy() -> bool:
    try:
        return first_row(ALL_BUSY) == (True,)
    finally:
        pool.release()


def _forward() -> None:
    from .tasks import grade_waiting

    while True:
        _rings.get()
        try:
            # A busy slot looks for more by itself, and a task costs most when CPU is short.
            if not _wake_a_lingering_slot() and not all_busy():
                grade_waiting.apply_async(retry=False)
        except Exception as error:
            logger.warning("No worker could be told, so submissions wait: %s", error)


def ring() -> None:
    """Never blocks: with a broker, a thread does the sending, so no request can hang on it."""
    with suppress(Full):
        _rings.put_nowait(None)
    if settings.KAVRA_BROKER_URL and _forwarding.acquire(blocking=False):
        threading.Thread(target=_forward, name="bell", daemon=True).start()


def wait(seconds: float) -> None:
    """For the slots inside the server, where there is no broker."""
    with suppress(Empty):
        _rings.get(timeout=seconds)


def linger() -> bool:
    """True if a ring comes within a moment, which then costs a fifth of a Celery task."""
    try:
        return _broker().blpop([LINGERING], LINGER_SECONDS) is not None
    except redis.RedisError:
        return False
