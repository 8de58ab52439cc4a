"""The work of `kavra restore`."""

from collections.abc import Iterable
from itertools import chain, count
from typing import IO

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction

from ...core import environment
from ...core.exceptions import Refused
from .. import schema
from . import archive, empty_check, tables
from .backup import atomic_write

FORMER_KEY_FILE = f"{environment.KEY_FILE}.before-restore"


def _for_each(statement: str, names: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(statement.format(tables.quoted(name)))


def _load(reader: archive.Reader, migrations: list[schema.MigrationKey]) -> None:
    own = schema.models_as_migrated().keys() & connection.introspection.table_names()
    _for_each("DROP TABLE {}" + " CASCADE" * (connection.vendor == "postgresql"), own)
    models = schema.build(migrations)
    # Migrations may insert rows that are in the backup too.
    _for_each("DELETE FROM {}", models)
    try:
        for table, rows in reader.tables():
            if table.table not in models:
                raise archive.DamagedBackup(f"its migrations give no table {table.table}")
            tables.insert_rows(models.pop(table.table), table, rows)
        if models:
            raise archive.DamagedBackup(f"it lacks the table {min(models)}")
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        cause = str(error).splitlines()[0]
        raise Refused(f"The database does not take the backup's rows: {cause}") from None


def _write_secret_key(key: str) -> None:
    path = settings.KAVRA_HOME / environment.KEY_FILE
    if path.exists() and path.read_text().strip() != key:
        # Keep the old key, since another database may still need it.
        names = chain([FORMER_KEY_FILE], (f"{FORMER_KEY_FILE}-{n}" for n in count(2)))
        path.replace(next(new for new in map(path.with_name, names) if not new.exists()))
    with atomic_write(path) as file:
        file.write(f"{key}\n".encode())


def restore_backup(file: IO[bytes]) -> archive.Header:
    """Restores the backup's tables and rows in one transaction. The caller migrates afterwards."""
    empty_check.require_empty_home()
    empty_check.require_empty_database()
    with archive.open_backup(file) as reader:
        header = reader.header()
        if newer := schema.unknown(header.migrations):
            raise Refused(
                f"The backup is from a newer Kavra ({header.kavra}), with the migration "
                f"{newer[0]}. Update Kavra first."
            )
        # SQLite alters tables in a transaction only if constraint checks were disabled before it.
        with connection.constraint_checks_disabled(), transaction.atomic():
            # Check again, since a server may have started in the meantime.
            empty_check.require_empty_database()
            _load(reader, header.migrations)
            _write_secret_key(header.secret_key)
    return header


def read_secret_key(file: IO[bytes]) -> str:
    with archive.open_backup(file) as reader:
        reader.verify()
        return reader.header().secret_key
