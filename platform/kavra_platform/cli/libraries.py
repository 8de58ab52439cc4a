"""The command that adds the optional library, torch."""

import click

from kavra_sandbox import Job, Sandbox, SandboxError, Status
from kavra_sandbox.recipes import TORCH_INDEX


@click.command("add-torch")
@click.option(
    "--index",
    default=TORCH_INDEX,
    show_default=True,
    metavar="URL",
    help="The package index to take torch from.",
)
def add_torch(index: str) -> None:
    """Install torch for this machine's sandbox, so that lessons can offer it."""
    click.echo("Adding torch. This takes a few minutes ...", err=True)
    try:
        with Sandbox() as sandbox:
            sandbox.add_torch(index)
            outcome = sandbox.run(
                Job("import torch\nprint(torch.__version__)", libraries=("torch",))
            )
    except SandboxError as error:
        raise click.ClickException(str(error)) from None
    if outcome.status is not Status.OK:
        raise click.ClickException(
            f"torch is installed, but fails: {outcome.error or outcome.status}"
        )
    click.echo(f"torch {outcome.stdout.strip()} works in the {sandbox.backend} sandbox.")
