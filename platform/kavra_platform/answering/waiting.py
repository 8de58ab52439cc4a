"""Lets a request wait briefly for a verdict, which usually saves the page from polling.

Word of a result only shortens the wait. If it is lost, the request still looks for itself.
"""

import logging
import threading
import time
from collections import deque

from django.db import connection, transaction
from django.utils import timezone

from ..core import pool
from ..core.sql import first_objects, first_row
from ..core.threads import may_wait
from ..submissions.models import Result, Submission

logger = logging.getLogger(__name__)

LONGEST_SECONDS = 1.0
LOOK_EVERY_SECONDS = 0.25
CHANNEL = "kavra_graded"
RESULT = "FROM submissions_result WHERE submission_id = %s"

_listening = threading.Lock()
_waiters: dict[int, list[threading.Event]] = {}
# For a result that comes before its request has begun to wait.
_lately_graded: deque[int] = deque(maxlen=64)
_guard = threading.Lock()


def _wake(number: int) -> None:
    with _guard:
        _lately_graded.append(number)
        for event in _waiters.pop(number, ()):
            event.set()


def announce(number: int) -> None:
    """Call in the transaction that stores the result."""
    if connection.vendor == "postgresql":
        first_row("SELECT pg_notify(%s, %s)", [CHANNEL, str(number)])
    else:
        transaction.on_commit(lambda: _wake(number))


def _listen() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        for notice in connection.connection.notifies():
            _wake(int(notice.payload))
    except Exception as error:
        logger.warning("Stopped listening for results, until the next request: %s", error)
    finally:
        # For good, or it would go back into the pool still listening.
        if connection.connection:
            connection.connection.close()
        connection.close()
        _listening.release()


def _event_for(number: int) -> threading.Event:
    event = threading.Event()
    with _guard:
        _waiters.setdefault(number, []).append(event)
        if number in _lately_graded:
            event.set()
    return event


def _fetch_result(submission: Submission) -> bool:
    if found := first_objects((Result,), RESULT, [submission.pk]):
        submission.result = found[0]
    return bool(found)


def wait_for_result(submission: Submission) -> None:
    """Afterwards `submission.result` is there if grading ended in time."""
    is_new = (timezone.now() - submission.received_at).total_seconds() < LOOK_EVERY_SECONDS
    if not is_new and _fetch_result(submission):
        return
    if connection.vendor == "postgresql" and _listening.acquire(blocking=False):
        threading.Thread(target=_listen, name="results", daemon=True).start()
    if not may_wait():
        return
    try:
        graded, ends = _event_for(submission.pk), time.monotonic() + LONGEST_SECONDS
        while time.monotonic() < ends:
            graded.wait(LOOK_EVERY_SECONDS)
            graded.clear()
            if _fetch_result(submission):
                return
            pool.release()
    finally:
        with _guard:
            _waiters.pop(submission.pk, None)
