"""Brings the database up to date."""

import sys

from django.core.management import call_command


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0, stdout=sys.stderr)
