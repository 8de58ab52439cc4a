"""What the commands share: a sandbox to run on, and a terminal to write to."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kavra_sandbox import Sandbox, SandboxError

from ..context import GradingContext


@contextmanager
def open_context() -> Iterator[GradingContext]:
    try:
        with Sandbox() as sandbox:
            yield GradingContext(sandbox)
    except SandboxError as error:
        raise click.ClickException(str(error)) from None


def say(text: str) -> None:
    """Prints text, and escapes the characters that the terminal cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
