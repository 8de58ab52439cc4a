"""Converts column values to JSON and back, by the column's type and never by a field's code."""

import math
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, TypeAlias
from uuid import UUID

from django.db import connection
from django.db.models import Field, ForeignKey

Column: TypeAlias = "Field[Any, Any]"
Convert = Callable[[Any], Any]
MICROSECOND = timedelta(microseconds=1)


def _same(value: Any) -> Any:
    return value


def _utc_isoformat(value: datetime) -> str:
    return (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()


def _duration(count: int) -> timedelta | int:
    return count * MICROSECOND if connection.features.has_native_duration_field else count


def _uuid(text: str) -> UUID | str:
    return UUID(text) if connection.features.has_native_uuid_field else UUID(text).hex


# Converters to and from JSON, by Django's internal type. Text and integers need none.
CODECS: dict[str, tuple[Convert, Convert]] = {
    "BinaryField": (lambda data: b64encode(data).decode(), b64decode),
    "BooleanField": (bool, bool),
    "DateField": (date.isoformat, _same),
    "DateTimeField": (
        _utc_isoformat,
        lambda text: connection.ops.adapt_datetimefield_value(datetime.fromisoformat(text)),
    ),
    "DecimalField": (str, lambda text: str(Decimal(text))),
    "DurationField": (lambda span: span if type(span) is int else span // MICROSECOND, _duration),
    "FloatField": (lambda number: number if math.isfinite(number) else str(number), float),
    "GenericIPAddressField": (str, _same),
    "TimeField": (time.isoformat, _same),
    "UUIDField": (lambda value: str(UUID(str(value))), _uuid),
}


def _stored_as(column: Column) -> Column:
    return _stored_as(column.target_field) if isinstance(column, ForeignKey) else column


def _codec(column: Column) -> tuple[Convert, Convert]:
    return CODECS.get(_stored_as(column).get_internal_type(), (_same, _same))


def to_json(column: Column) -> Convert:
    return _codec(column)[0]


def from_json(column: Column) -> Convert:
    """Returns a converter, which raises ValueError for a value that this database cannot store."""
    convert, on_postgres = _codec(column)[1], connection.vendor == "postgresql"
    longest = _stored_as(column).max_length if "varchar" in str(column.db_type(connection)) else 0

    def checked(plain: Any) -> Any:
        value = convert(plain)
        if on_postgres and isinstance(value, str):
            if "\0" in value:
                raise ValueError("PostgreSQL cannot keep a NUL character in text")
            if longest and len(value) > longest:
                raise ValueError(f"PostgreSQL keeps at most {longest} characters there")
        elif not on_postgres and isinstance(value, float) and math.isnan(value):
            raise ValueError("SQLite cannot keep NaN")
        return value

    return checked
