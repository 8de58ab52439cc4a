"""Loads Django for a command, and turns what can go wrong into a plain message."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kavra_grader.files.problems import LessonError
from kavra_sandbox import SandboxError

from ..core.languages import LOCALE

ON_WINDOWS = """Kavra does not run on Windows itself. Do one of these:
- Start Docker Desktop, and run `docker compose up` in a clone of Kavra.
- Run `wsl --install`, then install and run Kavra inside WSL2."""


@contextmanager
def django_loaded(settings: str = "kavra_platform.settings") -> Iterator[None]:
    if sys.platform in ("win32", "cygwin", "msys"):
        raise click.ClickException(ON_WINDOWS)

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    from ..core.exceptions import Refused

    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    try:
        django.setup()
        yield
    except LessonError as error:
        click.echo(error)
        raise click.ClickException("Nothing was changed. Mend the errors first.") from None
    except (ImproperlyConfigured, SandboxError, Refused) as error:
        raise click.ClickException(str(error)) from None
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None


@contextmanager
def translating(language: str) -> Iterator[None]:
    """Loads only Django's translations, for a command that needs no site."""
    import django
    from django.conf import settings
    from django.utils import translation

    if not settings.configured:
        settings.configure(LOCALE_PATHS=[LOCALE])
        django.setup()
    with translation.override(language):
        yield
