"""The commands for authors, which need no database."""

import click

from .checking import check
from .grading import grade
from .scaffolding import new, schema
from .variants import variants

COMMANDS: list[click.Command] = [check, grade, new, schema, variants]
