"""`kavra variants`."""

import json
from pathlib import Path

import click

from ..lesson_variants import pool_of
from ..variants.writing import as_python
from .common import lesson_with_question, open_context, say


@click.command()
@click.argument("lesson_file", metavar="LESSON", type=click.Path(exists=True, path_type=Path))
@click.option("--question", metavar="ID", required=True, help="A question that has `params`.")
@click.option("--json", "as_json", is_flag=True, help="Print the pool as JSON.")
def variants(lesson_file: Path, question: str, as_json: bool) -> None:
    """List the variants of a question."""
    lesson = lesson_with_question(lesson_file, question)
    if not lesson.questions[question].params:
        raise click.ClickException(f"The question `{question}` has no `params`.")
    with open_context() as context:
        pool = pool_of(lesson, question, context)
    for finding in pool.findings:
        click.echo(f"{finding.level}: {finding.message}", err=True)
    if any(finding.level == "error" for finding in pool.findings):
        raise SystemExit(1)
    listed = [{"variant": n, "params": each.values} for n, each in enumerate(pool.variants)]
    if as_json:
        click.echo(json.dumps(listed))
        return
    for number, each in enumerate(pool.variants):
        say(f"{number}: " + ", ".join(f"{n} = {as_python(v)}" for n, v in each.values.items()))
