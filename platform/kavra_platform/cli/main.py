"""The `kavra` command.

Commands import Django's apps inside their functions, since Django must be set up first and many
commands do not need it.
"""

import os
import sys
import tempfile
from pathlib import Path

import click

from kavra_grader.commands import COMMANDS

from .courses import regrade, sync
from .demo import demo
from .django_setup import django_loaded
from .export import export
from .libraries import add_torch
from .operations import backup, doctor, restore
from .roster import roster

PORT = click.IntRange(1, 65535)
EXISTING = click.Path(exists=True, path_type=Path)


@click.group(invoke_without_command=True, commands=COMMANDS)
@click.version_option(package_name="kavra")
@click.pass_context
def kavra(context: click.Context) -> None:
    """Auto-graded exercises for numpy and machine learning. Alone, it serves."""
    if not context.invoked_subcommand:
        context.invoke(serve)


@kavra.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=PORT)
def serve(host: str, port: int) -> None:
    """Migrate, load the bundled lessons, and serve the site."""
    with django_loaded():
        from ..web.server import run_server

        run_server(host, port)


@kavra.command()
@click.option("--check", "checking", is_flag=True, help="Only ask if a worker here is ready.")
def worker(checking: bool) -> None:
    """Grade programs from the queue at KAVRA_BROKER_URL."""
    with django_loaded():
        from ..grading.health import host_is_ready
        from ..grading.worker import run_worker

        sys.exit(not host_is_ready() if checking else run_worker())


@kavra.command()
@click.argument("path", type=EXISTING)
@click.option("--port", default=8001, show_default=True, type=PORT)
def preview(path: Path, port: int) -> None:
    """Serve a lesson or a course as a learner sees it. Records nothing."""
    for name in ("KAVRA_DATABASE_URL", "KAVRA_BROKER_URL", "KAVRA_SECRET_KEY", "KAVRA_URL"):
        os.environ.pop(name, None)
        os.environ.pop(f"{name}_FILE", None)
    with tempfile.TemporaryDirectory(prefix="kavra-preview-") as home:
        os.environ["KAVRA_HOME"] = home
        with django_loaded("kavra_platform.web.preview_settings"):
            from ..web.preview_server import run_preview

            run_preview(path.resolve(), port)


@kavra.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's own commands, as manage.py does."""
    with django_loaded():
        from django.core.management import execute_from_command_line

        execute_from_command_line(["kavra manage", *arguments])


kavra.add_command(sync)
kavra.add_command(regrade)
kavra.add_command(backup)
kavra.add_command(demo)
kavra.add_command(doctor)
kavra.add_command(add_torch)
kavra.add_command(restore)
kavra.add_command(export)
kavra.add_command(roster)


def main() -> None:
    # `kavra --port 9000` means `kavra serve --port 9000`.
    options_only = sys.argv[1:] and sys.argv[1].startswith(("--host", "--port"))
    kavra(["serve", *sys.argv[1:]] if options_only else None)
