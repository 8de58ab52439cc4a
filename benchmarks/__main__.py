"""Prints one Markdown table. Nothing else should run on the machine meanwhile."""

import click

from . import classes, courses, crowds, deadline, fairness, last_seconds, runs, serving

PARTS = {
    "runs": runs.measure,
    "serving": serving.measure,
    "memory": serving.memory,
    "deadline": deadline.measure,
    "connections": crowds.connections,
    "stalled": crowds.stalled,
    "last-seconds": last_seconds.measure,
    "fairness": fairness.measure,
    "classes": classes.measure,
    "courses": courses.measure,
}
BACKENDS = ["local", "docker"]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--backend", "backends", multiple=True, type=click.Choice(BACKENDS), default=BACKENDS)
def main(parts: tuple[str, ...], backends: tuple[str, ...]) -> None:
    """Measure the PARTS, or all of them. Needs Docker, Redis, PostgreSQL and Caddy."""
    click.echo("| Measure | Figure | Compared | Target | |\n|---|---|---|---|---|")
    for part in parts or PARTS:
        for row in PARTS[part](list(backends)):
            click.echo(row)


main(prog_name="./run benchmark")
