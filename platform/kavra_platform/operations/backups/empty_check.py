"""Checks whether a site holds data, so that a restore never overwrites any."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from django.conf import settings
from django.db import connection

from ...core import environment
from ...core.exceptions import Refused
from .tables import quoted

# These tables have rows even on an unused site, after `kavra doctor` or with an idle worker.
NOT_DATA = {
    "django_migrations",
    "django_content_type",
    "auth_permission",
    "grading_heartbeat",
    "grading_wantedlibraries",
}
SQLITE_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"


def _holds_data(cursor: Any, tables: Iterable[str]) -> bool:
    for table in set(tables) - NOT_DATA:
        cursor.execute(f"SELECT 1 FROM {quoted(table)} LIMIT 1")
        if cursor.fetchall():
            return True
    return False


def require_empty_home() -> None:
    """Refuses a KAVRA_HOME with data.

    Restoring into PostgreSQL needs this too: it replaces the key.
    """
    if not (path := settings.KAVRA_HOME / environment.SQLITE_FILE).exists():
        return
    try:
        with closing(sqlite3.connect(path)) as other:
            tables = [name for (name,) in other.execute(SQLITE_TABLES)]
            if not _holds_data(other.cursor(), tables):
                return
    except sqlite3.DatabaseError:
        pass  # An unreadable database may still be recoverable, so refuse.
    raise Refused(f"KAVRA_HOME ({settings.KAVRA_HOME}) already holds data. Set it to a new folder.")


def database_holds_data() -> bool:
    with connection.cursor() as cursor:
        return _holds_data(cursor, connection.introspection.table_names(cursor))


def require_empty_database() -> None:
    if database_holds_data():
        raise Refused(
            f"The database {connection.settings_dict['NAME']} already holds data. "
            "Restore into an empty one, before `kavra serve` has started on it."
        )
