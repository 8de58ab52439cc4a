"""A model field that stores JSON exactly. Released migrations name this module, so it stays."""

import json
from typing import Any

from django.db import models


def as_stored(value: Any) -> bytes:
    """Encodes JSON as UTF-8, since an escape would take up to six times the room.

    Half a surrogate pair has no UTF-8, and so is written as its JSON escape.
    """
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


class ExactJSONField(models.Field):  # type: ignore[type-arg]
    """Stores JSON as text. PostgreSQL's jsonb reorders keys and refuses NUL."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else as_stored(value).decode()

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)
