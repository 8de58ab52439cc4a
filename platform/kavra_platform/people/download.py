"""A person's data as one JSON file, written a row at a time."""

import json
from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder

from ..accounts.models import User
from .personal_data import HOLDINGS, Holding

# A row may hold 64 KB of program and as much of output.
ROWS_AT_ONCE = 100


def _rows(holding: Holding, person: User) -> Iterator[str]:
    columns = [column.split("=") for column in holding.columns.split()]
    stored = holding.of(person).values_list(*(column[-1] for column in columns))
    for values in stored.iterator(ROWS_AT_ONCE):
        row = {column[0]: value for column, value in zip(columns, values, strict=True)}
        yield json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)


def _pieces(person: User) -> Iterator[str]:
    for index, holding in enumerate(HOLDINGS):
        yield f'{"," if index else "{"}\n  "{holding.key}": ['
        for number, row in enumerate(_rows(holding, person)):
            yield f"{',' if number else ''}\n    {row}"
        yield "]"
    yield "\n}\n"


def as_json(person: User) -> Iterator[bytes]:
    # Half a surrogate pair, as a program may print one, comes out as its JSON escape.
    return (piece.encode(errors="backslashreplace") for piece in _pieces(person))
