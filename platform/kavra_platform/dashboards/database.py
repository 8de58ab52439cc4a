"""What each database needs to be told, so that a large class costs no more for each row."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

ROOM_KB = 64_000
SQLITE_USUAL_KB = 2000


def results() -> str:
    """SQLite would rather go by the primary key, and so read kilobytes for each row."""
    hint = " INDEXED BY learners_attempts" if connection.vendor == "sqlite" else ""
    return f"submissions_result r{hint}"


def moment(stored: datetime | str) -> datetime:
    """SQLite gives the least or the greatest of some times as text."""
    found = datetime.fromisoformat(stored) if isinstance(stored, str) else stored
    return found if found.tzinfo else found.replace(tzinfo=UTC)


@contextmanager
def roomy_cursor() -> Iterator[CursorWrapper]:
    """With the usual few megabytes, both go to the disk again and again. It is given back after."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"PRAGMA cache_size = -{ROOM_KB}")
            try:
                yield cursor
            finally:
                cursor.execute(f"PRAGMA cache_size = -{SQLITE_USUAL_KB}")
        else:
            with transaction.atomic():
                # Compiling one of these statements takes longer than it saves.
                cursor.execute(f"SET LOCAL work_mem = {ROOM_KB}; SET LOCAL jit = off")
                yield cursor
