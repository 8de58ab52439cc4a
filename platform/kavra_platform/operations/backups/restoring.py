"""`kavra restore`."""

from collections.abc import Iterable
from itertools import chain, count
from typing import IO

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction

from ...core import environment
from ...core.exceptions import Refused
from .. import schema
from . import archive, empty_check, tables
from .saving import whole_file

FORMER_KEY_FILE = f"{environment.KEY_FILE}.before-restore"


def _for_each(statement: str, names: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(statement.format(tables.quoted(name)))


def _load(reader: archive.Reader, steps: list[schema.Step]) -> None:
    own = schema.models_as_migrated().keys() & connection.introspection.table_names()
    _for_each("DROP TABLE {}" + " CASCADE" * (connection.vendor == "postgresql"), own)
    models = schema.build(steps)
    # Migrations may write rows, which the backup has too.
    _for_each("DELETE FROM {}", models)
    try:
        for table, rows in reader.tables():
            if table.table not in models:
                raise archive.Damaged(f"its migrations give no table {table.table}")
            tables.fill(models.pop(table.table), table, rows)
        if models:
            raise archive.Damaged(f"it lacks the table {min(models)}")
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        cause = str(error).splitlines()[0]
        raise Refused(f"The database does not take the backup's rows: {cause}") from None


def _keep_key(key: str) -> None:
    path = settings.KAVRA_HOME / environment.KEY_FILE
    if path.exists() and path.read_text().strip() != key:
        # Another database may have been served with it.
        names = chain([FORMER_KEY_FILE], (f"{FORMER_KEY_FILE}-{n}" for n in count(2)))
        path.replace(next(new for new in map(path.with_name, names) if not new.exists()))
    with whole_file(path) as file:
        file.write(f"{key}\n".encode())


def restore(file: IO[bytes]) -> archive.Header:
    """Brings the database to the backup's own state, in one transaction. Migrate afterwards."""
    empty_check.require_empty_home()
    empty_check.require_empty_database()
    with archive.reading(file) as reader:
        header = reader.header()
        if newer := schema.unknown(header.migrations):
            raise Refused(
                f"The backup is from a newer Kavra ({header.kavra}), with the migration "
                f"{newer[0]}. Update Kavra first."
            )
        # SQLite changes tables inside a transaction only if its checks were put off before.
        with connection.constraint_checks_disabled(), transaction.atomic():
            # Again, since a server may have started meanwhile.
            empty_check.require_empty_database()
            _load(reader, header.migrations)
            _keep_key(header.secret_key)
    return header


def key_in(file: IO[bytes]) -> str:
    with archive.reading(file) as reader:
        reader.verify()
        return reader.header().secret_key
