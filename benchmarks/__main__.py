"""Prints the figures of docs/contributors/benchmarks.md, as one Markdown table for each part."""

import time

import click

from . import (
    classes,
    courses,
    crowds,
    deadline,
    exam,
    fairness,
    last_seconds,
    libraries,
    lms,
    memory,
    pointers,
    runs,
    serving,
)

PARTS = {
    "runs": runs.measure,
    "libraries": libraries.measure,
    "serving": serving.measure,
    "pointers": pointers.measure,
    "memory": memory.measure,
    "deadline": deadline.measure,
    "last-seconds": last_seconds.measure,
    "exam": exam.measure,
    "fairness": fairness.measure,
    "connections": crowds.connections,
    "stalled": crowds.stalled,
    "lms": lms.measure,
    "classes": classes.measure,
    "courses": courses.measure,
}
BACKENDS = ["local", "docker"]
TABLE_HEAD = "| Measure | Figure | Compared | Target | |\n|---|---|---|---|---|"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--backend", "backends", multiple=True, type=click.Choice(BACKENDS), default=BACKENDS)
def main(parts: tuple[str, ...], backends: tuple[str, ...]) -> None:
    """Measure the PARTS, or all of them, on a machine where nothing else runs."""
    for part in parts or PARTS:
        start = time.monotonic()
        click.echo(f"### `{part}`\n\n{TABLE_HEAD}")
        for row in PARTS[part](list(backends)):
            click.echo(row)
        click.echo()
        click.echo(f"{part} took {time.monotonic() - start:.0f} s", err=True)


main(prog_name="./run benchmark")
