"""The work of `kavra backup`."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone

from ...core import environment
from ...core.exceptions import Refused
from .. import schema
from . import archive, empty_check, tables


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Yields a file that only its owner can read. It replaces `path` once it is fully on disk."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".kavra-", delete=False) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def back_up(file: IO[bytes]) -> int:
    """Writes a backup and returns its number of rows.

    It does not migrate, so it is safe after an update.
    """
    with tables.snapshot():
        if not empty_check.database_holds_data():
            # Otherwise a job with wrong settings would overwrite a good backup with an empty one.
            raise Refused(
                "This site holds no data, so no backup was written. "
                "Are KAVRA_HOME and KAVRA_DATABASE_URL those of the server?"
            )
        migrations = schema.applied()
        if newer := schema.unknown(migrations):
            raise Refused(
                f"A newer Kavra has migrated this database ({newer[0]}). Back it up with that one."
            )
        header = archive.Header(
            kavra=version("kavra"),
            made_at=timezone.now().isoformat(),
            secret_key=settings.SECRET_KEY,
            migrations=migrations,
        )
        models = schema.models_as_migrated().values()
        return archive.write(
            file, header, ((tables.describe(m), tables.rows_of(m)) for m in models)
        )


def _refuse_to_overwrite(path: Path) -> None:
    """Refuses to replace a file that is not a backup. An empty file, as from `mktemp`, is fine."""
    if path.exists() and path.stat().st_size and not archive.is_backup(path):
        raise Refused(
            f"{path} exists and is not a Kavra backup, so it was left as it is. Give another name."
        )


def back_up_to(path: Path) -> int:
    path = path.resolve()
    own = path.name.startswith((environment.SQLITE_FILE, environment.KEY_FILE))
    if (own and path.parent == settings.KAVRA_HOME) or (path.exists() and not path.is_file()):
        raise Refused(f"A backup cannot take the place of {path}. Give another name.")
    _refuse_to_overwrite(path)
    with atomic_write(path) as file:
        rows = back_up(file)
        # Check again, since a large backup takes minutes.
        _refuse_to_overwrite(path)
    return rows
