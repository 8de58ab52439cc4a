"""Plain SQL, for the few queries that every answer pays for.

Building one with the ORM costs several times as much as running it.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.models.sql import Query


def _cursor() -> Any:
    """On PostgreSQL one that binds values on the server, which can then keep a statement's plan."""
    if connection.vendor != "postgresql":
        return connection.cursor()
    from psycopg import Cursor

    with connection.cursor() as usual:
        driver = usual.connection
    factory, driver.cursor_factory = driver.cursor_factory, Cursor
    try:
        return connection.cursor()
    finally:
        driver.cursor_factory = factory


def first_row(statement: str, parameters: Sequence[Any] = ()) -> tuple[Any, ...] | None:
    with _cursor() as cursor:
        cursor.execute(statement, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def rows_changed(statement: str, parameters: Sequence[Any]) -> int:
    with _cursor() as cursor:
        cursor.execute(statement, parameters)
        return int(cursor.rowcount)


@cache
def spelled(expression: models.Expression) -> tuple[str, tuple[Any, ...]]:
    """In this database's SQL, with its parameters."""
    query = Query(None)
    compiler = query.get_compiler(connection=connection)
    text, parameters = compiler.compile(expression.resolve_expression(query))
    return text, tuple(parameters)


@cache
def _columns(model: type[models.Model]) -> list[tuple[Any, list[Any]]]:
    """Each with what turns its stored value into Python's."""
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (column, connection.ops.get_db_converters(column) + column.get_db_converters(connection))
        for column in columns
    ]


@cache
def _select(kinds: tuple[type[models.Model], ...]) -> str:
    quoted = connection.ops.quote_name
    columns = [column for model in kinds for column, _ in _columns(model)]
    return "SELECT " + ", ".join(f"{each.alias}.{quoted(each.target.column)}" for each in columns)


def first_objects(
    kinds: tuple[type[models.Model], ...], source: str, parameters: Sequence[Any]
) -> list[Any]:
    """One of each model from the first row, or nothing. `source` starts at FROM, with no alias."""
    if not (row := first_row(f"{_select(kinds)} {source}", parameters)):
        return []
    stored, found = iter(row), []
    for model in kinds:
        columns, values = _columns(model), []
        for value, (column, converters) in zip(islice(stored, len(columns)), columns, strict=True):
            for convert in converters:
                value = convert(value, column, connection)
            values.append(value)
        names = [column.target.attname for column, _ in columns]
        found.append(model.from_db(connection.alias, names, values))
    return found
