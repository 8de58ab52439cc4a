"""The `kavra` command. Django is loaded only by the commands that need it."""

import os
import sys
import tempfile
from pathlib import Path

import click

from kavra_grader.commands import COMMANDS

from .demo.commands import demo
from .loading import site
from .operations.commands import backup, doctor, restore
from .roster.commands import roster
from .sheets.commands import export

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
    with site():
        from .server import run_server

        run_server(host, port)


@kavra.command()
@click.option("--check", "checking", is_flag=True, help="Only ask if a worker here is ready.")
def worker(checking: bool) -> None:
    """Grade programs from the queue at KAVRA_BROKER_URL."""
    with site():
        from .grading.health import host_is_ready
        from .grading.worker import run_worker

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
        with site("kavra_platform.preview.settings"):
            from .preview.server import run_preview

            run_preview(path.resolve(), port)


@kavra.command()
@click.argument("path", type=EXISTING)
@click.option("--course", metavar="ID", default="", help="The course that a lone lesson goes into.")
@click.option("--dry-run", is_flag=True, help="Check, list the changes, and make none.")
@click.option("--open", "opens", is_flag=True, help="Let anyone read it. A new course is private.")
def sync(path: Path, course: str, dry_run: bool, opens: bool) -> None:
    """Check a course folder or a lesson file, and publish it: all or nothing."""
    with site():
        from .authoring.console import sync_path
        from .server import migrate

        migrate()
        sync_path(path, course, dry_run=dry_run, opens=opens)


@kavra.command()
@click.argument("course", required=False)
@click.argument("question", required=False)
@click.option("--apply", is_flag=True, help="Change the grades, rather than only show how.")
@click.option("--never-lower", is_flag=True, help="Keep an old score where it is higher.")
@click.option("--void", is_flag=True, help="Make the question count for nobody.")
@click.option("--undo", type=click.IntRange(1, 2**62), metavar="N", help="Take regrade N back.")
@click.option("--log", is_flag=True, help="List all regrades.")
def regrade(
    course: str, question: str, apply: bool, never_lower: bool, void: bool, undo: int, log: bool
) -> None:
    """Grade a question's stored answers by its current version."""
    if bool(question) + bool(undo) + log != 1 or (course and not question):
        raise click.UsageError("Give COURSE and QUESTION, or --undo N, or --log.")
    if (apply or never_lower) and (void or not question):
        raise click.UsageError("--apply and --never-lower go with COURSE and QUESTION alone.")
    with site():
        from .regrades import console
        from .server import migrate

        migrate()
        if log:
            console.print_log()
        elif undo:
            console.undo_regrade(undo)
        elif void:
            console.void_question(course, question)
        else:
            console.regrade_question(course, question, apply=apply, never_lower=never_lower)


@kavra.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's own commands, as manage.py does."""
    with site():
        from django.core.management import execute_from_command_line

        execute_from_command_line(["kavra manage", *arguments])


kavra.add_command(backup)
kavra.add_command(demo)
kavra.add_command(doctor)
kavra.add_command(restore)
kavra.add_command(export)
kavra.add_command(roster)


def main() -> None:
    # `kavra --port 9000` means `kavra serve --port 9000`.
    options_only = sys.argv[1:] and sys.argv[1].startswith(("--host", "--port"))
    kavra(["serve", *sys.argv[1:]] if options_only else None)
