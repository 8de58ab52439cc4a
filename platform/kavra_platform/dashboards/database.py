"""Tuning for SQLite and PostgreSQL that keeps the dashboards' queries fast in large classes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

MEMORY_KB = 64_000
SQLITE_DEFAULT_KB = 2000


def results_table() -> str:
    """Names the results table with an index hint, as SQLite would otherwise read whole rows."""
    hint = " INDEXED BY learners_attempts" if connection.vendor == "sqlite" else ""
    return f"submissions_result r{hint}"


def as_datetime(stored: datetime | str) -> datetime:
    """Converts the result of MIN or MAX on a datetime column, which SQLite returns as text."""
    found = datetime.fromisoformat(stored) if isinstance(stored, str) else stored
    return found if found.tzinfo else found.replace(tzinfo=UTC)


@contextmanager
def large_memory_cursor() -> Iterator[CursorWrapper]:
    """Yields a cursor with more working memory than the default, which would spill to disk."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"PRAGMA cache_size = -{MEMORY_KB}")
            try:
                yield cursor
            finally:
                cursor.execute(f"PRAGMA cache_size = -{SQLITE_DEFAULT_KB}")
        else:
            with transaction.atomic():
                # JIT compilation of these statements takes longer than it saves.
                cursor.execute(f"SET LOCAL work_mem = {MEMORY_KB}; SET LOCAL jit = off")
                yield cursor
