"""The cursor class for PostgreSQL."""

from typing import Any, Self

import psycopg

# The protocol's limit. Django does not split a large `bulk_create` or `delete` to fit it.
MAX_PARAMETERS = 65_535


class Cursor(psycopg.Cursor[Any]):
    """Sends values apart from the statement, so that the server can keep the statement's plan."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        if params and len(params) > MAX_PARAMETERS:
            query, params = psycopg.ClientCursor(self.connection).mogrify(query, params), None
        return super().execute(query, params, **options)
