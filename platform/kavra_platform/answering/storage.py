"""Measures how many bytes people store. It reads all their rows, so `quotas` calls it seldom."""

from functools import cache

from django.db import connection
from django.db.models import Model

from ..accounts.models import User

# For a row's other columns and its indexes.
ROW_BYTES = 400
# Each table, its column that names the person, and its columns that may be long.
_tables = [
    ("submissions_submission", "learner_id", ["answer", "library"]),
    (
        "submissions_submission JOIN submissions_result r ON r.submission_id = id",
        "submissions_submission.learner_id",
        ["details"],
    ),
    ("accounts_user", "id", ["email"]),
]


def register(model: type[Model], person: str, *long_columns: str) -> None:
    """Counts a model's rows towards quotas. Higher apps call this in `AppConfig.ready`."""
    _tables.append((model._meta.db_table, person, [f'"{column}"' for column in long_columns]))


@cache
def _statement(whose: str) -> str:
    length = "octet_length({})" if connection.vendor == "postgresql" else "length(CAST({} AS BLOB))"
    sums = []
    for table, person, columns in _tables:
        size = "".join(f" + COALESCE({length.format(column)}, 0)" for column in columns)
        sums.append(
            f"(SELECT COALESCE(SUM({ROW_BYTES}{size}), 0) FROM {table} WHERE {person} {whose})"
        )
    return f"SELECT {' + '.join(sums)}"


def _measure(whose: str, value: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute(_statement(whose), [value] * len(_tables))
        return int(cursor.fetchone()[0])


def bytes_stored_by(person: User) -> int:
    return _measure("= %s", person.pk)


def bytes_stored_by_guests() -> int:
    return _measure("IN (SELECT id FROM accounts_user WHERE is_guest = %s)", True)


def bytes_stored_outside_classes() -> int:
    in_a_class = "SELECT 1 FROM classes_enrolment e WHERE e.user_id = u.id"
    accounts = f"SELECT u.id FROM accounts_user u WHERE is_guest = %s AND NOT EXISTS ({in_a_class})"
    return _measure(f"IN ({accounts})", False)
