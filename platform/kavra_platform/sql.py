"""Plain SQL, for the few queries that every answer pays for.

Building one with the ORM costs several times as much as running it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection


def first_value(statement: str, parameters: Sequence[Any] = ()) -> Any:
    """The first column of the first row, or None."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        row = cursor.fetchone()
    return row[0] if row else None
