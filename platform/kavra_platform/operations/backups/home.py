"""Checks on KAVRA_HOME to make before loading the settings, which create a key and a database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
from django.core.exceptions import ImproperlyConfigured
from django.db import connections

from ...core import environment


def _path(name: str) -> Path:
    try:
        return environment.home_path() / name
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None


def _exists(path: Path) -> bool:
    """Counts an inaccessible path as existing. Loading the settings then reports the error."""
    try:
        return path.exists()
    except OSError:
        return True


def key_is_given() -> bool:
    return bool(os.getenv("KAVRA_SECRET_KEY") or os.getenv("KAVRA_SECRET_KEY_FILE"))


def has_key() -> bool:
    return _exists(_path(environment.KEY_FILE))


def use_temporary_key() -> None:
    """Stops the settings from writing a key file, which would later be taken for the site's key."""
    os.environ["KAVRA_SECRET_KEY"] = os.urandom(32).hex()


@contextmanager
def cleaned_up_on_failure() -> Iterator[None]:
    """If the block fails, removes the folders and the empty database that it created."""
    database = _path(environment.SQLITE_FILE)
    new = [path for path in (database, *database.parents) if not _exists(path)]
    try:
        yield
    except BaseException:
        with suppress(Exception):
            connections.close_all()
        with suppress(OSError, sqlite3.Error):
            if database in new and database.exists():
                with closing(sqlite3.connect(database)) as opened:
                    unused = not opened.execute("SELECT 1 FROM sqlite_master").fetchall()
                if unused:
                    database.unlink()
            for folder in new[1:]:
                folder.rmdir()
        raise
