"""`kavra new` and `kavra schema`."""

import shlex
import sys
from pathlib import Path

import click

from ..authoring.json_schema import schema_text
from ..authoring.scaffold import ScaffoldError, new_course, new_lesson
from ..files.folder import SUFFIXES
from .common import say


@click.command()
@click.argument("words", metavar="[course|lesson] PATH", nargs=-1, required=True)
def new(words: tuple[str, ...]) -> None:
    """Start a course or a lesson, with a working example of each type of question.

    With PATH alone, a .yaml or .yml file is a lesson, and anything else a course.
    """
    makers = {"course": new_course, "lesson": new_lesson}
    match words:
        case ("course" | "lesson" as kind, name) if name.strip():
            path = Path(name)
        case (name,) if name.strip() and name not in makers:
            path = Path(name)
            kind = "lesson" if path.suffix.lower() in SUFFIXES else "course"
        case _:
            raise click.UsageError("Give one PATH, in quotes if it holds a space.")
    try:
        made = makers[kind](path)
    except ScaffoldError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
    target = shlex.quote(click.format_filename(made.target))
    lines = [f"Wrote {click.format_filename(file)}" for file in made.files]
    lines += [made.note] * bool(made.note)
    kavra = "./run" if (Path(sys.prefix).parent / "run").is_file() else "kavra"
    lines += ["", "Next:", *(f"  {kavra} {step} {target}" for step in ("preview", "check", "sync"))]
    say("\n".join(lines))


@click.command()
def schema() -> None:
    """Print the JSON Schema of lesson and course files, for editors."""
    click.echo(schema_text(), nl=False)
