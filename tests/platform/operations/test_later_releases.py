"""A test app stands in for the schema changes of a later release."""

import subprocess
import sys
from datetime import date, time, timedelta
from decimal import Decimal

import pytest

from tests.platform.operations.conftest import connect, new_database
from tests.support.site import Site

pytestmark = pytest.mark.lengthy

HEAD = "from django.db import migrations as m, models as f\nclass Migration(m.Migration):\n"
FIRST = """m.CreateModel("Note", [
    ("id", f.AutoField(primary_key=True)), ("minutes", f.IntegerField()),
    ("day", f.DateField(null=True)), ("at", f.TimeField(null=True)),
    ("span", f.DurationField(null=True)), ("data", f.JSONField(null=True)),
    ("price", f.DecimalField(max_digits=5, decimal_places=2, null=True)),
]), m.RunSQL("INSERT INTO notes_note (minutes) VALUES (1)")"""
SECOND = """m.RenameField("Note", "minutes", "seconds"),
    m.RunSQL("UPDATE notes_note SET seconds = seconds * 60")"""
KAVRA_WITH_NOTES = """
from kavra_platform import settings
from kavra_platform.cli.main import main
settings.INSTALLED_APPS.append("notes")
main()
"""


def test_a_backup_is_restored_as_it_was_and_then_migrated(site, postgres, tmp_path):
    (folder := tmp_path / "notes/migrations").mkdir(parents=True)
    for package in (folder, folder.parent):
        (package / "__init__.py").touch()

    def release(name, operations, more=""):
        (folder / f"{name}.py").write_text(f"{HEAD}    operations = [{operations}]\n    {more}")

    def kavra(site, *arguments):
        command = [sys.executable, "-B", "-c", KAVRA_WITH_NOTES, *arguments]
        subprocess.run(command, env=site.environment, cwd=tmp_path, check=True)

    release("0001_first", FIRST)
    kavra(site, "regrade", "--log")
    with connect(site) as connection:
        values = "2, '2024-02-29', '01:02:03.000004', 5000006, '{\"a\": null}', 1.25"
        connection.execute(f"INSERT INTO notes_note VALUES (7, {values})")
        connection.commit()
    release("0002_second", SECOND, "dependencies = [('notes', '0001_first')]")
    parts = [("notes", "0001_first"), ("notes", "0002_second")]
    release("0001_squashed", f"{FIRST}, {SECOND}", f"replaces = {parts}")
    # By the later release too, which must not migrate the old site first.
    kavra(site, "backup", "old")
    assert site.rows("SELECT minutes FROM notes_note") == [(1,), (2,)]

    with Site(KAVRA_DATABASE_URL=new_database(postgres)) as later:
        kavra(later, "restore", "old")
        assert later.rows("SELECT id, seconds FROM notes_note ORDER BY id") == [(1, 60), (7, 120)]
        assert later.rows("SELECT day, at, span, data, price FROM notes_note WHERE id = 7") == [
            (date(2024, 2, 29), time(1, 2, 3, 4), timedelta(0, 5, 6), {"a": None}, Decimal("1.25"))
        ]
