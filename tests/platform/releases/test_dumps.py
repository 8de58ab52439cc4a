"""What an earlier Kavra stored is all there after today's migrations.

A dump is never made again, nor the backup of it that stands beside it, unpacked. To add them, for a
release that has new tables, run `make_dump.py` with pytest, and name its files after the release.
"""

import gzip
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests

from tests.platform.operations.populated import as_sqlite_has_it
from tests.support.site import PASSWORD, Site

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))
# Where a migration moves or changes a value, follow it here rather than leave its table out.
REBUILT = {"sqlite_sequence"}
AUDIT_ACTIONS = {
    "Started the class": "class_started",
    "Set the score of “%(question)s” to %(percent)s percent": "score_set",
}


def contents(database):
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    database.row_factory = sqlite3.Row
    return {
        name: [
            {column: as_sqlite_has_it(value) for column, value in dict(row).items()}
            for row in database.execute(f'SELECT * FROM "{name}"')
        ]
        for (name,) in tables
        if name not in REBUILT
    }


def load(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump.read_bytes().decode())
        return contents(database)


def assert_all_there(before, site):
    with closing(sqlite3.connect(site.home / "kavra.sqlite3")) as database:
        after = contents(database)
    # What was sent with an upload is now a stored file. The dumps' uploads fit in one chunk.
    chunks = {row["file_id"]: row["data"] for row in after["courses_filechunk"]}
    for row in after["authoring_upload"]:
        row["data"] = chunks[row["sha256"]]
    for table, rows in before.items():
        assert rows, table
        if table == "audit_entry":
            rows = [
                row | {"action": AUDIT_ACTIONS.get(row["action"], row["action"])} for row in rows
            ]
        kept = [{column: row[column] for column in rows[0]} for row in after[table]]
        assert [row for row in rows if row not in kept] == [], table


def test_there_is_a_dump():
    assert DUMPS


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_every_value_survives_and_the_site_works_on_it(dump):
    with Site() as site:
        site.home.mkdir()
        before = load(dump, site.home / "kavra.sqlite3")
        site.manage("migrate")
        assert_all_there(before, site)

        site.start_web()
        browser = requests.Session()
        browser.get(f"{site.url}/accounts/login/")
        form = {"login": "learner@example.org", "password": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        browser.post(f"{site.url}/accounts/login/", form)
        grades = browser.get(f"{site.url}/classes/fall/mine/").text
        assert re.search(r"data-total>\s*1\.5 / 3\s*<", grades)
        lesson = browser.get(f"{site.url}/courses/old/one/").text
        for stored in (
            "data-solved-count>1<",
            "Işık",
            'data-code="mistake"',
            "Hint 1",
            "data-draft",
        ):
            assert stored in lesson


@pytest.mark.lengthy
@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_the_backup_that_a_release_wrote_is_restored_whole(dump, tmp_path):
    (tmp_path / "backup").write_bytes(gzip.compress(dump.with_suffix(".jsonl").read_bytes()))
    with Site() as site:
        site.kavra("restore", tmp_path / "backup")
        assert_all_there(load(dump, ":memory:"), site)
