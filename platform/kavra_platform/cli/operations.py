"""The commands that back up, restore and check a site."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from .django_setup import django_loaded


@contextmanager
def _plain_errors(what: str) -> Iterator[None]:
    """Turns disk and database errors into messages. SIGTERM cleans up as Ctrl+C does."""
    from django.db import Error as DatabaseError

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{what}: {error.strerror or error}.") from None
    except DatabaseError as error:
        raise click.ClickException(f"{what}. The database says: {error}") from None


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
def backup(file: str) -> None:
    """Write everything stored to FILE, or to stdout for `-`. The site may keep serving.

    An earlier backup at FILE is replaced, and any other file is refused.
    """
    if file == "-" and sys.stdout.isatty():
        raise click.UsageError("A backup is not for a terminal. Redirect it, or name a file.")
    from ..operations.backups import home

    if not (has_key := home.key_is_given() or home.has_key()):
        home.use_temporary_key()
    with (
        home.cleaned_up_on_failure(),
        django_loaded(),
        _plain_errors(f"No backup was written to {file}"),
    ):
        from ..operations.backups.backup import back_up, back_up_to

        if not has_key:
            raise click.ClickException(
                "KAVRA_HOME has no secret key, so no backup was written. "
                "Set KAVRA_HOME or KAVRA_SECRET_KEY as the server has it."
            )
        rows = back_up(sys.stdout.buffer) if file == "-" else back_up_to(Path(file))
        sys.stdout.flush()
    click.echo(f"Backed up {rows:,} rows and the secret key.", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--print-key", is_flag=True, help="Only print the backup's secret key.")
def restore(file: IO[bytes], print_key: bool) -> None:
    """Bring a backup, from FILE or stdin for `-`, into an empty KAVRA_HOME and database."""
    from ..operations.backups import home

    if not (key_is_given := home.key_is_given()):
        home.use_temporary_key()
    with home.cleaned_up_on_failure(), django_loaded():
        from django.conf import settings

        from ..core.migrate import migrate
        from ..operations import schema
        from ..operations.backups.restore import read_secret_key, restore_backup

        with _plain_errors("Nothing was restored"):
            if print_key:
                click.echo(read_secret_key(file))
                sys.exit()
            header = restore_backup(file)
        with _plain_errors("The backup is restored, but not yet migrated"):
            if schema.pending():
                migrate()
    click.echo(f"Restored the backup of {header.made_at[:19].replace('T', ' ')} UTC.", err=True)
    if key_is_given and header.secret_key != settings.SECRET_KEY:
        click.echo(
            "Warning: KAVRA_SECRET_KEY is not the backup's key, so people are signed out and "
            "shuffles change. Unset it, or set it to what `kavra restore --print-key FILE` prints.",
            err=True,
        )


@click.command()
@click.option(
    "--wait",
    default=60,
    show_default=True,
    type=click.IntRange(1, 3600),
    metavar="SECONDS",
    help="How long a busy worker may take to answer.",
)
def doctor(wait: int) -> None:
    """Check settings, database, broker and sandbox, and say how to mend what fails."""
    try:
        with django_loaded():
            pass
    except click.ClickException as error:
        click.echo(f"FAILED  settings: {error.message}")
        sys.exit(1)
    with _plain_errors("The doctor could not finish"):
        from ..operations.doctor import run_checks

        failed = False
        for finding in run_checks(wait):
            click.echo(finding)
            failed |= finding.state == "FAILED"
    sys.exit(failed)
