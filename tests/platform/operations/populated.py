"""Puts a row into every table, whatever the models are, and compares two databases."""

import hashlib
import re
import sqlite3
import uuid
from collections import Counter
from datetime import UTC, date, datetime

from django.apps import apps
from django.db import models

from kavra_platform.fields import ExactJSONField
from tests.platform.operations.conftest import connect

MOMENT = datetime(2024, 2, 29, 23, 59, 58, 123456, UTC)
AWKWARD = {
    ExactJSONField: {"z": "a\0b \ud83d", "a": [float("inf"), 10**30, 0.1]},
    models.BinaryField: bytes(range(256)),
    models.BooleanField: False,
    models.DateTimeField: MOMENT,
    models.DateField: date(2024, 2, 29),
    models.FloatField: 0.1 + 0.2,
    models.IntegerField: 1,
    models.UUIDField: uuid.UUID(int=7),
    models.JSONField: {"a": 1},
    models.TextField: "\\N\ttab\r\n\u2028'\"%s 🙂 ",
    models.CharField: "ığ\\",
}


def _row_of(model):
    if row := model._base_manager.first():
        return row
    values = {}
    for field in model._meta.concrete_fields:
        if field.is_relation:
            values[field.name] = None if field.null else _row_of(field.related_model)
        elif field is not model._meta.auto_field:
            kinds = (kind for kind in AWKWARD if isinstance(field, kind))
            values[field.name] = AWKWARD.get(next(kinds, None), field.get_default())
    model._base_manager.bulk_create([model(**values)])
    return model._base_manager.first()


def fill_empty_tables():
    for model in apps.get_models(include_auto_created=True):
        _row_of(model)


def as_sqlite_has_it(value):
    # SQLite's own clock writes three decimals, and Python six.
    if isinstance(value, str) and re.fullmatch(r"[\d-]{10} [\d:]{8}\.\d{3}", value):
        return str(datetime.fromisoformat(value))
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, bytes):
        return hashlib.sha256(value).digest()
    if isinstance(value, date | dict | list):
        return str(value).replace("'", '"')
    return value.hex if isinstance(value, uuid.UUID) else value


def every_table(site):
    """Through the drivers alone, so that it shares no code with a backup."""
    with connect(site) as connection:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        if isinstance(connection, sqlite3.Connection):
            listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
        found = {}
        for name in {row[0] for row in connection.execute(listing)} - {"sqlite_sequence"}:
            rows = connection.execute(f'SELECT * FROM "{name}"')
            columns = [column[0] for column in rows.description]
            found[name] = Counter(
                frozenset(zip(columns, map(as_sqlite_has_it, row), strict=True)) for row in rows
            )
        return found
