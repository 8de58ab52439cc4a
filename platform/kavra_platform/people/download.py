"""Streams a person's data as one JSON file."""

import json
from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder

from ..accounts.models import User
from ..policy.exams import withheld_questions
from .personal_data import PERSONAL_DATA, PersonalData

# A row may hold 64 KB of program and as much of output.
CHUNK_SIZE = 100


def _rows(category: PersonalData, person: User, withheld: set[int]) -> Iterator[str]:
    columns = [column.split("=") for column in category.columns.split()]
    stored = category.released_to(person, withheld).values_list(*(column[-1] for column in columns))
    for values in stored.iterator(CHUNK_SIZE):
        row = {column[0]: value for column, value in zip(columns, values, strict=True)}
        yield json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)


def _pieces(person: User) -> Iterator[str]:
    withheld = withheld_questions(person)
    for index, category in enumerate(PERSONAL_DATA):
        yield f'{"," if index else "{"}\n  "{category.key}": ['
        for number, row in enumerate(_rows(category, person, withheld)):
            yield f"{',' if number else ''}\n    {row}"
        yield "]"
    yield "\n}\n"


def as_json(person: User) -> Iterator[bytes]:
    # A program may print a lone surrogate, which is written as its JSON escape.
    return (piece.encode(errors="backslashreplace") for piece in _pieces(person))
