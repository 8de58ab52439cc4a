"""The commands that publish and regrade a course."""

from pathlib import Path

import click

from .django_setup import django_loaded


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--course", metavar="ID", default="", help="The course that a lone lesson goes into.")
@click.option("--dry-run", is_flag=True, help="Check, list the changes, and make none.")
@click.option("--open", "opens", is_flag=True, help="Let anyone read it. A new course is private.")
def sync(path: Path, course: str, dry_run: bool, opens: bool) -> None:
    """Check a course folder or a lesson file, and publish it: all or nothing."""
    with django_loaded():
        from ..authoring.console import sync_path
        from ..core.migrate import migrate

        migrate()
        sync_path(path, course, dry_run=dry_run, opens=opens)


@click.command()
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
    with django_loaded():
        from ..core.migrate import migrate
        from ..regrades import console

        migrate()
        if log:
            console.print_log()
        elif undo:
            console.undo_regrade(undo)
        elif void:
            console.void_question(course, question)
        else:
            console.regrade_question(course, question, apply=apply, never_lower=never_lower)
