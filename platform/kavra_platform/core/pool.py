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
# A slot's threads share one connection.
SLOT_CONNECTIONS = 1
# A request waits through a quick restart. In a longer outage it fails fast, so that none pile up.
TIMEOUT_SECONDS = 5
OUTAGE_TIMEOUT_SECONDS = 0.05
CHECK_SECONDS = 0.5


def open_pool(size: int) -> None:
    """Call while this process has no connection."""
    if connection.vendor != "postgresql":
        return
    # Django's health check would add a round trip to each use. See start_health_checks.
    connection.settings_dict.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=False)
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": size,
        "timeout": TIMEOUT_SECONDS,
        # Otherwise the pool's pauses between retries would grow to minutes.
        "reconnect_timeout": 1,
        "num_workers": 1,
    }


def _pool() -> Any:
    return getattr(connection, "pool", None)


def release() -> None:
    """Returns this thread's connection to the pool until its next query."""
    if _pool() and not connection.in_atomic_block:
        connection.close()


@contextmanager
def released_between_queries() -> Iterator[None]:
    """Holds a connection only during each query. Every query must read all its rows at once."""

    def then_release(execute: Callable[..., Any], *query: Any) -> Any:
        try:
            return execute(*query)
        finally:
            release()

    release()
    with connection.execute_wrapper(then_release):
        yield


def start_health_checks() -> None:
    """Starts a thread that replaces dead connections, so that none fails a request."""

    def repeat(pool: Any) -> None:
        from psycopg import OperationalError
        from psycopg_pool import PoolTimeout

        while True:
            try:
                with pool.connection(TIMEOUT_SECONDS) as one:
                    pool.check_connection(one)
                pool.timeout = TIMEOUT_SECONDS
            except PoolTimeout:
                pool.timeout = OUTAGE_TIMEOUT_SECONDS
            except OperationalError:
                pool.check()
            time.sleep(CHECK_SECONDS)

    if pool := _pool():
        pool.open()
        threading.Thread(target=repeat, args=[pool], name="pool", daemon=True).start()
