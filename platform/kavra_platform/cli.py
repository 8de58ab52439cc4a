"""The `kavra` command. Django is loaded only by the commands that need it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kavra_grader.commands import check, grade
from kavra_grader.files.problems import LessonError
from kavra_sandbox import SandboxError


@click.group(invoke_without_command=True, commands=[check, grade])
@click.version_option(package_name="kavra")
@click.pass_context
def kavra(context: click.Context) -> None:
    """Auto-graded exercises for numpy and machine learning. Alone, it serves."""
    if not context.invoked_subcommand:
        context.invoke(serve)


@contextmanager
def _site() -> Iterator[None]:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    os.environ["DJANGO_SETTINGS_MODULE"] = "kavra_platform.settings"
    try:
        django.setup()
        yield
    except (ImproperlyConfigured, SandboxError, LessonError) as error:
        raise click.ClickException(str(error)) from None
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None


@kavra.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def serve(host: str, port: int) -> None:
    """Migrate, load the bundled lessons, and serve the site."""
    with _site():
        from .server import run_server

        run_server(host, port)


@kavra.command()
@click.option("--check", "checking", is_flag=True, help="Only ask if a worker here is ready.")
def worker(checking: bool) -> None:
    """Grade programs from the queue at KAVRA_BROKER_URL."""
    with _site():
        from .grading.health import host_is_ready
        from .grading.worker import run_worker

        sys.exit(not host_is_ready() if checking else run_worker())


def main() -> None:
    # `kavra --port 9000` means `kavra serve --port 9000`.
    options_only = sys.argv[1:] and sys.argv[1].startswith(("--host", "--port"))
    kavra(["serve", *sys.argv[1:]] if options_only else None)
