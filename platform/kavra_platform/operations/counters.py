"""Adds this process's metric counts to the totals in the database, which /metrics reports."""

import logging
import threading
import time

from django.db import Error as DatabaseError
from django.db import connection

from ..core import counters, pool

logger = logging.getLogger(__name__)

SAVE_SECONDS = 2
ADD = """
    INSERT INTO operations_tally (key, total) VALUES {}
    ON CONFLICT (key) DO UPDATE SET total = operations_tally.total + excluded.total
"""


def save(**signal_arguments: object) -> None:
    """Saves the counts. If the database fails, they are kept for the next call."""
    # Sorted, so that two processes lock rows in the same order and cannot deadlock.
    amounts = sorted(counters.take_unsaved().items())
    if not amounts:
        return
    values: list[str | float] = [part for key, amount in amounts for part in (key, amount)]
    try:
        with connection.cursor() as cursor:
            cursor.execute(ADD.format(", ".join(["(%s, %s)"] * len(amounts))), values)
    except DatabaseError as error:
        counters.add(dict(amounts))
        connection.close()
        logger.warning("The metrics will be saved later: %s", error)


def save_periodically() -> None:
    """Starts a thread that saves a web process's counts. Workers save theirs at each heartbeat."""

    def repeat() -> None:
        while True:
            time.sleep(SAVE_SECONDS)
            save()
            pool.release()

    threading.Thread(target=repeat, name="counters", daemon=True).start()
