"""`kavra check`."""

import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import click

from ..check import check_path
from .common import open_context, say


def _show_progress(number: int, total: int, lesson: Path) -> None:
    click.echo(f"[{number}/{total}] {click.format_filename(lesson.name)}", err=True)


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 64),
    metavar="N",
    default=min(os.cpu_count() or 1, 4),
    help="Sandboxes side by side. One for each core by default, and at most 4.",
)
def check(path: Path, strict: bool, jobs: int) -> None:
    """Check a lesson file or a course folder."""
    levels = []
    with ExitStack() as stack:
        context, *more = (stack.enter_context(open_context()) for _ in range(jobs))
        # Closed first, so that no thread is left to start a sandbox anew.
        for problem in stack.enter_context(
            closing(check_path(path, context, _show_progress, more))
        ):
            say(str(problem))
            levels.append(problem.level)
    click.echo(f"Errors: {levels.count('error')}. Warnings: {levels.count('warning')}.", err=True)
    sys.exit(int("error" in levels or (strict and bool(levels))))
