"""Serves `kavra preview`: a temporary site that shows the files on disk, and follows each save."""

from pathlib import Path

import click

from ..authoring import watcher
from . import server

# Anyone who reaches the preview is its author, so it is never offered beyond this machine.
HOST = "127.0.0.1"


def run_preview(path: Path, port: int) -> None:
    address = server.get_ready(HOST, port)
    watcher.create_preview(path)
    click.echo(f"The preview is at http://{HOST}:{port}/ and follows each save. Ctrl+C ends it.")
    server.serve(address, port, in_web_process=lambda: watcher.start_watching(path))
