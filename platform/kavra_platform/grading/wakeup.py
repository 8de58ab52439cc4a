"""Notifies workers that a ticket is waiting.

The queue itself is a database table, so a notification has no body and may be lost or doubled.
"""

import logging
import threading
from contextlib import suppress
from functools import cache
from queue import Empty, Full, Queue

import redis
from django.conf import settings

from ..core import pool
from . import health
from .celery_app import GRADE_WAITING, app

logger = logging.getLogger(__name__)

# The Redis list on which a slot blocks for a moment after it has emptied the queue.
IDLE_SLOTS_KEY = "kavra.idle"
IDLE_WAIT_SECONDS = 1

_notifications: Queue[None] = Queue(maxsize=16)
_sender_started = threading.Lock()


@cache
def _broker() -> redis.Redis:
    return redis.Redis.from_url(
        settings.KAVRA_BROKER_URL, socket_timeout=3, socket_connect_timeout=2, retry=None
    )


def _wake_idle_slot() -> bool:
    """Wakes a slot that is blocked in `wait_on_broker`. Returns False if there is none."""
    pipeline = _broker().pipeline(transaction=False)
    pipeline.rpush(IDLE_SLOTS_KEY, "")
    # A blocked slot has taken the item by now. Otherwise it must not stay in the list.
    pipeline.lpop(IDLE_SLOTS_KEY)
    return pipeline.execute()[1] is None


def all_slots_busy() -> bool:
    try:
        slots, busy = health.slot_counts()
        return 0 < busy >= slots
    finally:
        pool.release()


def _send_notifications() -> None:
    while True:
        _notifications.get()
        try:
            # A busy slot looks for more work by itself, so it needs no Celery task.
            if not _wake_idle_slot() and not all_slots_busy():
                app.send_task(GRADE_WAITING, ignore_result=True, retry=False)
        except Exception as error:
            logger.warning("No worker could be told, so submissions wait: %s", error)


def notify_workers() -> None:
    """Never blocks: a thread talks to the broker, so a request cannot hang on it."""
    with suppress(Full):
        _notifications.put_nowait(None)
    if settings.KAVRA_BROKER_URL and _sender_started.acquire(blocking=False):
        threading.Thread(target=_send_notifications, name="wakeup", daemon=True).start()


def wait_in_process(seconds: float) -> None:
    """Waits for a notification from this process, on a site that has no broker."""
    with suppress(Empty):
        _notifications.get(timeout=seconds)


def wait_on_broker() -> bool:
    """Waits a moment for a notification, which costs a fifth of a Celery task this way."""
    try:
        return _broker().blpop([IDLE_SLOTS_KEY], IDLE_WAIT_SECONDS) is not None
    except redis.RedisError:
        return False
