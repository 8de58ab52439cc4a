"""Lets a request wait briefly for a verdict, which usually saves the page from polling.

A notification only shortens the wait. The request also checks the database, in case one is lost.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from django.db import connection, transaction
from django.utils import timezone

from ..core import pool
from ..core.threads import begin_waiting
from ..submissions.models import Result, Submission

logger = logging.getLogger(__name__)

T = TypeVar("T")
MAX_WAIT_SECONDS = 1.0
CHECK_SECONDS = 0.25
POLL_SECONDS = 0.04
CHANNEL = "kavra_graded"
# Plain SQL, since every answer runs it.
RESULT = "SELECT * FROM submissions_result WHERE submission_id = %s"

_listening = threading.Lock()
_waiters: dict[int, list[threading.Event]] = {}
# A result may arrive before its request has begun to wait.
_recently_graded: deque[int] = deque(maxlen=64)
_lock = threading.Lock()


def _wake(submission_id: int) -> None:
    with _lock:
        _recently_graded.append(submission_id)
        for event in _waiters.pop(submission_id, ()):
            event.set()


def notify_graded(submission_id: int) -> None:
    """Wakes the requests that wait for this result. Call it in the transaction that stores it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}, '{submission_id:d}'")
    else:
        transaction.on_commit(lambda: _wake(submission_id))


def _listen() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        for notice in connection.connection.notifies():
            _wake(int(notice.payload))
    except Exception as error:
        logger.warning("Stopped listening for results, until the next request: %s", error)
    finally:
        # The driver's connection is closed, or it would return to the pool still listening.
        if connection.connection:
            connection.connection.close()
        connection.close()
        _listening.release()


def _event_for(submission_id: int) -> threading.Event:
    event = threading.Event()
    with _lock:
        _waiters.setdefault(submission_id, []).append(event)
        if submission_id in _recently_graded:
            event.set()
    return event


def _fetch_result(submission: Submission) -> bool:
    if found := list(Result.objects.raw(RESULT, [submission.pk])):
        submission.result = found[0]
    return bool(found)


def wait_for_result(submission: Submission) -> None:
    """Waits a second at most, and sets `submission.result` if grading ends in that time."""
    is_new = (timezone.now() - submission.received_at).total_seconds() < CHECK_SECONDS
    if not is_new and _fetch_result(submission):
        return
    if connection.vendor == "postgresql" and _listening.acquire(blocking=False):
        threading.Thread(target=_listen, name="results", daemon=True).start()
    if not begin_waiting():
        return
    try:
        graded, deadline = _event_for(submission.pk), time.monotonic() + MAX_WAIT_SECONDS
        while time.monotonic() < deadline:
            graded.wait(CHECK_SECONDS)
            graded.clear()
            if _fetch_result(submission):
                return
            pool.release()
    finally:
        with _lock:
            _waiters.pop(submission.pk, None)


def wait_until(fetch: Callable[[], T]) -> T:
    """Asks the database for a second at most, for work that sends no notification."""
    found, deadline = fetch(), time.monotonic() + MAX_WAIT_SECONDS
    may_wait = not found and begin_waiting()
    while may_wait and not found and time.monotonic() < deadline:
        pool.release()
        time.sleep(POLL_SECONDS)
        found = fetch()
    return found
