"""The pools of PostgreSQL connections. docs/operators/operations.md adds them up.

Only a web process and a slot's process have one, opened after the fork that makes them. A command
connects directly, and so can say why that fails. On SQLite nothing here does anything.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

# One for each working thread, one that listens for results, and four for the rest.
WEB_CONNECTIONS = 13
# A slot's threads take turns with it.
SLOT_CONNECTIONS = 1
# A request sits out a quick restart, but in a longer outage they must not pile up.
PATIENT_SECONDS = 5
IMPATIENT_SECONDS = 0.05
CHECK_SECONDS = 0.5


def open_pool(size: int) -> None:
    """Call while this process has no connection."""
    if connection.vendor != "postgresql":
        return
    # Django's health check would add a round trip to each use. See keep_checking.
    connection.settings_dict.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=False)
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": size,
        "timeout": PATIENT_SECONDS,
        # Or its pauses between tries would grow to minutes. The next caller starts it again.
        "reconnect_timeout": 1,
        "num_workers": 1,
    }


def _pool() -> Any:
    return getattr(connection, "pool", None)


def release() -> None:
    """Gives this thread's connection back until its next query."""
    if _pool() and not connection.in_atomic_block:
        connection.close()


@contextmanager
def released_between_queries() -> Iterator[None]:
    """For slow work with a few queries, each of which reads all its rows at once."""

    def then_release(execute: Callable[..., Any], *query: Any) -> Any:
        try:
            return execute(*query)
        finally:
            release()

    release()
    with connection.execute_wrapper(then_release):
        yield


def keep_checking() -> None:
    """For a web process, or each connection that died in a restart would fail a request."""

    def repeat(pool: Any) -> None:
        from psycopg import OperationalError
        from psycopg_pool import PoolTimeout

        while True:
            try:
                with pool.connection(PATIENT_SECONDS) as one:
                    pool.check_connection(one)
                pool.timeout = PATIENT_SECONDS
            except PoolTimeout:
                pool.timeout = IMPATIENT_SECONDS
            except OperationalError:
                pool.check()
            time.sleep(CHECK_SECONDS)

    if pool := _pool():
        pool.open()
        threading.Thread(target=repeat, args=[pool], name="pool", daemon=True).start()
