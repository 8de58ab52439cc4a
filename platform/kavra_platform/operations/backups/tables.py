"""Streams rows out of and into a table, on SQLite and on PostgreSQL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import BinaryField, Model

from ...core.exceptions import Refused
from .archive import DamagedBackup, Row, Table
from .values import Column, from_json, to_json

SEQUENCE = "pg_get_serial_sequence(%s, %s)"


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


@contextmanager
def snapshot() -> Iterator[None]:
    """Makes all reads in the block see one snapshot of the database, without blocking writers."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        else:
            # `transaction.atomic` would take the write lock.
            cursor.execute("SAVEPOINT backup")
            try:
                yield
            finally:
                connection.connection.execute("RELEASE backup")


def _columns(model: type[Model]) -> dict[str, Column]:
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def describe(model: type[Model]) -> Table:
    name, row = model._meta.db_table, None
    if key := model._meta.auto_field:
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                sequence = [quoted(name), key.column]
                cursor.execute(f"SELECT pg_sequence_last_value({SEQUENCE})", sequence)
            else:
                cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [name])
            row = cursor.fetchone()
    return Table(table=name, columns=list(_columns(model)), last_id=(row and row[0]) or None)


def rows_of(model: type[Model]) -> Iterator[Row]:
    columns = _columns(model)
    converters = [to_json(column) for column in columns.values()]
    at_once = 1 if any(isinstance(column, BinaryField) for column in columns.values()) else 100
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {quoted(*columns)} FROM {quoted(model._meta.db_table)}")
        while rows := cursor.fetchmany(at_once):
            for row in rows:
                yield [v if v is None else to(v) for to, v in zip(converters, row, strict=True)]


def _converted(table: Table, columns: dict[str, Column], rows: Iterable[Row]) -> Iterator[Row]:
    converters = [from_json(columns[name]) for name in table.columns]
    for row in rows:
        values: Row = []
        try:
            for convert, value in zip(converters, row, strict=True):
                values.append(value if value is None else convert(value))
        except (ValueError, TypeError, ArithmeticError) as error:
            raise Refused(
                f"The `{table.columns[len(values)]}` of row {row[0]} in {table.table} cannot be "
                f"restored: {error}. Mend it on the old site, and back up again."
            ) from None
        yield values


def insert_rows(model: type[Model], table: Table, rows: Iterable[Row]) -> None:
    if sorted(columns := _columns(model)) != sorted(table.columns):
        raise DamagedBackup(f"the columns of {table.table} are not those that its migrations give")
    name, values = quoted(table.table), _converted(table, columns, rows)
    target = f"{name} ({quoted(*table.columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            # Uses the driver directly, because Django's `executemany` keeps all rows in memory.
            marks = ", ".join("?" * len(columns))
            connection.connection.executemany(f"INSERT INTO {target} VALUES ({marks})", values)
    if key := model._meta.auto_field:
        _reset_sequence(table.table, str(key.column), table.last_id or 0)


def _reset_sequence(table: str, key: str, last_id: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT max({quoted(key)}) FROM {quoted(table)}")
        if not (last_id := max(last_id, cursor.fetchone()[0] or 0)):
            return
        if connection.vendor == "postgresql":
            cursor.execute(f"SELECT setval({SEQUENCE}, %s)", [quoted(table), key, last_id])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
