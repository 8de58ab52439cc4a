import secrets
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
from django.conf import settings

from kavra_platform.authoring.bundled import _fingerprint, bundled_folder
from kavra_platform.courses.models import Course
from tests.support.services import Postgres
from tests.support.site import KAVRA, Site

PASSWORD = "not-for-any-log"


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server


def new_database(postgres):
    name = f"kavra_{secrets.token_hex(4)}"
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"postgres://kavra:{PASSWORD}@127.0.0.1:{postgres.port}/{name}"


def skip_bundled_sync():
    """Saves the seconds that a start takes to read the transformers course."""
    Course.objects.update(fingerprint=_fingerprint(bundled_folder() / "transformers"))


def copy_test_database(site):
    """Saves the seconds that migrating takes."""
    site.home.mkdir()
    (site.home / "secret-key").write_text(f"{settings.SECRET_KEY}\n")
    with (
        closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as source,
        closing(sqlite3.connect(site.home / "kavra.sqlite3")) as target,
    ):
        source.backup(target)


@pytest.fixture
def site(db):
    """Migrated, and empty."""
    with Site() as site:
        copy_test_database(site)
        yield site


def connect(site):
    url = site.environment.get("KAVRA_DATABASE_URL")
    path = site.home / "kavra.sqlite3"
    return closing(psycopg.connect(url) if url else sqlite3.connect(path, timeout=20))


def output_of(site, *arguments, status=0, **settings):
    """All that the command prints."""
    environment = site.environment | settings
    done = subprocess.run([KAVRA, *arguments], env=environment, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert done.returncode == status, output
    assert "Traceback" not in output
    assert PASSWORD not in output
    return output
