"""Lets a request wait briefly for a verdict, which usually saves the page from polling."""

import threading
import time

from django.db import connection

from .models import Result, Submission

WEB_THREADS = 24
LONGEST_SECONDS = 1.0

# Some threads stay free for other requests, however slow grading is.
_waiters = threading.BoundedSemaphore(WEB_THREADS * 2 // 3)


def _is_graded(submission: Submission) -> bool:
    # Asked many times for each answer, where the ORM would cost five times the query.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM submissions_result WHERE submission_id = %s", [submission.pk])
        return cursor.fetchone() is not None


def wait_for_result(submission: Submission) -> None:
    """Afterwards `submission.result` is there if grading ended in time."""
    if not _waiters.acquire(blocking=False):
        return
    try:
        start = time.monotonic()
        while (waited := time.monotonic() - start) < LONGEST_SECONDS:
            time.sleep(max(0.004, waited / 8))
            if _is_graded(submission):
                if result := Result.objects.filter(pk=submission.pk).first():
                    submission.result = result
                return
    finally:
        _waiters.release()
