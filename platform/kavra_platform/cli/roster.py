import json
from typing import BinaryIO

import click

from ..core.languages import languages
from .django_setup import translating


@click.group()
def roster() -> None:
    """Work with a class's roster file."""


@roster.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.option(
    "--language", type=click.Choice(list(languages())), default="en", help="Of the messages."
)
def check(file: BinaryIO, as_json: bool, language: str) -> None:
    """List the people that importing a CSV or xlsx file would add."""
    from django.utils.translation import gettext

    from ..roster.reading.file import read_roster
    from ..roster.reading.problems import MAX_BYTES

    with translating(language):
        found = read_roster(file.read(MAX_BYTES + 1))
        total = gettext("People: {count}").format(count=len(found.people))
    name = click.format_filename(getattr(file, "name", "-"))
    for kind, problems in (("warning", found.notes), ("error", found.errors)):
        for problem in problems:
            where = f"{name}:{problem.row}" if problem.row else name
            click.echo(f"{where}: {kind}: {problem.text}", err=True)
    if found.errors:
        raise SystemExit(1)
    people = list(found.people.values())
    if as_json:
        text = json.dumps([person._asdict() for person in people], ensure_ascii=False, indent=2)
        click.echo(text.encode())
        return
    rows = [people[0]._fields, *people]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo(total, err=True)
