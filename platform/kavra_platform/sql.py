"""Plain SQL, for the few queries that every answer pays for.

Building one with the ORM costs several times as much as running it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection


def first_row(statement: str, parameters: Sequence[Any] = ()) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row
