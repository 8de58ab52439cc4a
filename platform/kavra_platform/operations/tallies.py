"""Counts answers in memory, and adds them to the database's totals every few seconds.

So an answer costs no query, and every web process reports the same totals, which only grow.
"""

import logging
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping

from django.db import Error as DatabaseError
from django.db import connection

from .. import pool

logger = logging.getLogger(__name__)

SAVE_SECONDS = 2
BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, float("inf"))
ADD = """
    INSERT INTO operations_tally (key, total) VALUES {}
    ON CONFLICT (key) DO UPDATE SET total = operations_tally.total + excluded.total
"""

_unsaved: defaultdict[str, float] = defaultdict(float)
_guard = threading.Lock()


def _add(amounts: Mapping[str, float]) -> None:
    with _guard:
        for key, amount in amounts.items():
            _unsaved[key] += amount


def count_verdict(mode: str, verdict: str) -> None:
    _add({f"verdict {mode} {verdict}": 1})


def count_seconds(name: str, seconds: float) -> None:
    # Two hosts' clocks may differ.
    seconds = max(seconds, 0)
    _add({f"{name} {BOUNDS[bisect_left(BOUNDS, seconds)]}": 1, f"{name} sum": seconds})


def save() -> None:
    """What the database does not take is kept for the next time."""
    with _guard:
        # In one order everywhere, so that two processes cannot deadlock.
        amounts = sorted(_unsaved.items())
        _unsaved.clear()
    if not amounts:
        return
    values: list[str | float] = [part for key, amount in amounts for part in (key, amount)]
    try:
        with connection.cursor() as cursor:
            cursor.execute(ADD.format(", ".join(["(%s, %s)"] * len(amounts))), values)
    except DatabaseError as error:
        _add(dict(amounts))
        connection.close()
        logger.warning("The metrics will be saved later: %s", error)


def keep_saving() -> None:
    """For a web process. A slot saves at each of its heartbeats."""

    def repeat() -> None:
        while True:
            time.sleep(SAVE_SECONDS)
            save()
            pool.release()

    threading.Thread(target=repeat, name="tallies", daemon=True).start()
