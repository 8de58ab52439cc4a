import gzip
import io
import json
import os
import resource
import subprocess
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.authoring.sync import sync
from kavra_platform.core.exceptions import Refused
from kavra_platform.courses.models import Course, Image, Lesson
from kavra_platform.courses.stored_files import file_of, store_files
from kavra_platform.grading import queue
from kavra_platform.operations.backups.backup import back_up_to
from kavra_platform.operations.backups.restore import read_secret_key
from tests.platform.conftest import Person, answered
from tests.platform.operations.conftest import (
    connect,
    copy_test_database,
    new_database,
    output_of,
    skip_bundled_sync,
)
from tests.platform.operations.populated import every_table, fill_empty_tables
from tests.support import decoder
from tests.support.site import KAVRA, Site, eventually

pytestmark = [pytest.mark.django_db, pytest.mark.lengthy]
EARLIER = gzip.compress(b'{"format": "kavra-backup"}')

BALLAST_MB = 80


def peak_mb(site, *arguments):
    process, peak = psutil.Popen([KAVRA, *arguments], env=site.environment), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0
    return peak / 2**20


def populate(course):
    sync(course)
    Course.objects.update(private=False)
    skip_bundled_sync()
    first, second = Person("first"), Person("second")
    answered(first, decoder.EXERCISE, float("inf"), answer="print('a\0b')")
    answered(second, decoder.EXERCISE, float("-inf"))
    first.submit(decoder.RIGHT)
    second.submit(decoder.TRANSPOSED)
    queue.claim_next().ticket().update(due_at=timezone.now())
    fill_empty_tables()
    User.objects.create_user("gone@example.org", pk=500).delete()
    with transaction.atomic():
        store_files([file_of("ballast", b"\xff" * 50 * 2**20)])
    for _ in range(BALLAST_MB - 50):
        Image.objects.create(lesson=Lesson.objects.get(), name="ballast", data=b"\xff" * 2**20)


@pytest.fixture(scope="module")
def round_trip(django_db_setup, django_db_blocker, decoder_course, postgres, tmp_path_factory):
    """A populated laptop, restored into PostgreSQL, and from there into SQLite again."""
    folder = tmp_path_factory.mktemp("backups")
    with ExitStack() as stack:
        laptop, back = stack.enter_context(Site()), stack.enter_context(Site())
        server = stack.enter_context(Site(KAVRA_DATABASE_URL=new_database(postgres)))
        with django_db_blocker.unblock():
            try:
                populate(decoder_course)
                copy_test_database(laptop)
            finally:
                call_command("flush", interactive=False)
        peaks = [
            peak_mb(laptop, "backup", folder / "laptop"),
            peak_mb(server, "restore", folder / "laptop"),
            peak_mb(server, "backup", folder / "server"),
            peak_mb(back, "restore", folder / "server"),
        ]
        sites = {"laptop": laptop, "server": server, "back": back}
        tables = {name: every_table(site) for name, site in sites.items()}
        for site in sites.values():
            with connect(site) as connection:
                connection.execute("DELETE FROM courses_image WHERE name = 'ballast'")
                connection.execute("DELETE FROM courses_filechunk")
                connection.commit()
        yield SimpleNamespace(**sites, tables=tables, peaks=peaks, file=folder / "laptop")


@pytest.fixture
def small(db, tmp_path):
    Person("someone")
    back_up_to(tmp_path / "small")
    return tmp_path / "small"


def rewrite(path, old, new):
    text = gzip.decompress(path.read_bytes())
    assert old in text
    path.write_bytes(gzip.compress(text.replace(old, new, 1)))


@pytest.mark.parametrize("copy", ["server", "back"])
def test_every_table_and_the_key_come_back(round_trip, copy):
    assert [name for name, rows in round_trip.tables["laptop"].items() if not rows] == []
    assert round_trip.tables[copy] == round_trip.tables["laptop"]
    key = getattr(round_trip, copy).home / "secret-key"
    assert key.read_text() == (round_trip.laptop.home / "secret-key").read_text()
    assert (key.stat().st_mode & 0o777, round_trip.file.stat().st_mode & 0o777) == (0o600, 0o600)


def test_memory_does_not_grow_with_the_data(round_trip):
    # Kavra itself takes about 100 MB.
    assert max(round_trip.peaks) < 90 + BALLAST_MB


def test_the_id_of_a_deleted_row_is_not_given_again(round_trip):
    assert round_trip.server.rows("SELECT nextval('accounts_user_id_seq')") == [(501,)]
    assert ("accounts_user", 500) in round_trip.back.rows("SELECT * FROM sqlite_sequence")


def test_waiting_and_running_answers_are_graded_after_a_restore(round_trip):
    round_trip.server.start_web()
    verdicts = "SELECT verdict FROM submissions_result ORDER BY submission_id OFFSET 2"
    eventually(lambda: len(round_trip.server.rows(verdicts)) == 2)
    assert round_trip.server.rows(verdicts) == [("correct",), ("wrong",)]
    round_trip.server.web.stop()
    assert round_trip.server.rows("SELECT total FROM operations_tally WHERE key LIKE '%wrong'") == [
        (1,)
    ]


@pytest.mark.parametrize("which", ["laptop", "server"])
def test_a_backup_is_of_one_moment_and_holds_up_no_writer(round_trip, which):
    site, done, written = getattr(round_trip, which), threading.Event(), []

    def write():
        with connect(site) as connection:
            # More than a pipe holds, so the backup stands still until it is read.
            ballast = os.urandom(2**19).hex()
            connection.execute(f"INSERT INTO grading_reference VALUES ('ballast', '{ballast}')")
            while not done.wait(0.005):
                key = f"'pair {len(written)}'"
                connection.execute(
                    f"INSERT INTO django_session VALUES ({key}, '', '2030-01-01 00:00:00')"
                )
                connection.execute(f"INSERT INTO grading_reference VALUES ({key}, '')")
                connection.execute(f"INSERT INTO operations_tally VALUES ({key}, 0)")
                connection.commit()
                written.append(key)

    (writer := threading.Thread(target=write)).start()
    try:
        command = [KAVRA, "backup", "-"]
        with subprocess.Popen(command, env=site.environment, stdout=subprocess.PIPE) as backup:
            start, before = backup.stdout.read(2**16), len(written)
            eventually(lambda: len(written) > before + 10)
            assert backup.poll() is None
            lines = gzip.decompress(start + backup.stdout.read()).splitlines()
    finally:
        done.set()
        writer.join()
    pairs = Counter(json.loads(line)[0] for line in lines if line.startswith(b'["pair'))
    assert set(pairs.values()) == {3}
    assert len(pairs) < len(written) - 5


def test_a_home_or_a_database_that_holds_data_is_refused(round_trip):
    before, url = every_table(round_trip.back), round_trip.server.environment["KAVRA_DATABASE_URL"]
    assert "already holds data. Set it" in output_of(
        round_trip.back, "restore", round_trip.file, status=1
    )
    assert every_table(round_trip.back) == before
    with Site(KAVRA_DATABASE_URL=url) as site:
        assert "already holds data. Restore into" in output_of(
            site, "restore", round_trip.file, status=1
        )
        assert not site.home.exists()


def test_sqlite_goes_into_a_sqlite_that_was_set_up_and_never_used(site, small):
    (site.home / "secret-key").write_text("former")
    (site.home / "secret-key.before-restore").write_text("older still")
    output = output_of(site, "restore", small, KAVRA_SECRET_KEY="another" * 8)
    assert "KAVRA_SECRET_KEY is not the backup's key" in output
    assert site.rows("SELECT email FROM accounts_user") == [("someone@example.org",)]
    assert (site.home / "secret-key").read_text() == f"{settings.SECRET_KEY}\n"
    assert (site.home / "secret-key.before-restore").read_text() == "older still"
    assert (site.home / "secret-key.before-restore-2").read_text() == "former"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Kavra backup"),
        (lambda data: b"SQLite format 3", "not a Kavra backup"),
        (lambda data: gzip.compress(b"{}", mtime=0), "not a Kavra backup"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:1000], "cut short"),
        (lambda data: data[:-200] + bytes([data[-200] ^ 1]) + data[-199:], "damaged"),
        (lambda data: gzip.compress(b'{"format": "kavra-backup", "version": 2}'), "format is 2"),
        (lambda data: gzip.compress(b'{"format": "kavra-backup", "version": 1}'), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(round_trip, spoil, cause):
    with pytest.raises(Refused, match=cause):
        read_secret_key(io.BytesIO(spoil(round_trip.file.read_bytes())))


def test_a_backup_from_a_newer_kavra_is_refused(small):
    rewrite(small, b'"migrations": [', b'"migrations": [["courses", "9999_later"], ')
    with Site() as site:
        output = output_of(site, "restore", small, status=1)
        assert "newer Kavra (0.1.0), with the migration courses.9999_later" in output
        assert not site.home.exists()


def test_damage_at_the_very_end_leaves_nothing_behind(small):
    small.write_bytes(small.read_bytes()[:-8] + bytes(8))
    with Site() as site:
        assert "do not match its checksum" in output_of(site, "restore", small, status=1)
        assert not site.home.exists()


def test_text_that_postgresql_cannot_keep_is_named_and_leaves_nothing_behind(small, postgres):
    rewrite(small, b'"someone"', b'"some\\u0000one"')
    with Site(KAVRA_DATABASE_URL=new_database(postgres)) as site:
        output = output_of(site, "restore", small, status=1)
        assert f"`name` of row {User.objects.get().pk} in accounts_user" in output
        assert (every_table(site), site.home.exists()) == ({}, False)


def test_a_full_disk_leaves_the_earlier_backup_alone(round_trip, tmp_path):
    (file := tmp_path / "backup").write_bytes(EARLIER)
    with connect(round_trip.server) as connection:
        connection.execute(
            f"INSERT INTO grading_reference VALUES ('x', '{os.urandom(2**17).hex()}')"
        )
        connection.commit()
    done = subprocess.run(
        [KAVRA, "backup", file],
        env=round_trip.server.environment | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**16, 2**16)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "File too large" in done.stderr) == (1, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [EARLIER]


def test_a_backup_never_replaces_the_sites_own_files():
    with pytest.raises(Refused, match="cannot take the place"):
        back_up_to(settings.KAVRA_HOME / "secret-key")


@pytest.mark.parametrize("content", [b"My thesis", gzip.compress(b"{}", mtime=0), b"\x1f\x8b\x08"])
def test_a_backup_never_replaces_an_unrelated_file(small, tmp_path, content):
    (file := tmp_path / "thesis").write_bytes(content)
    (link := tmp_path / "link").symlink_to(file)
    for path in (file, link):
        with pytest.raises(Refused, match="exists and is not a Kavra backup"):
            back_up_to(path)
    assert file.read_bytes() == content


def test_a_backup_replaces_an_earlier_backup_or_an_empty_file(small, tmp_path):
    Person("later")
    (empty := tmp_path / "empty").touch()
    for path in (small, empty):
        back_up_to(path)
        assert b"later@example.org" in gzip.decompress(path.read_bytes())


def test_a_mistaken_home_leaves_the_earlier_backup_alone(site, tmp_path):
    (file := tmp_path / "backup").write_bytes(EARLIER)
    assert "This site holds no data" in output_of(site, "backup", file, status=1)
    # As for a job that has the site's database, but another user's home.
    elsewhere = {"KAVRA_HOME": str(tmp_path / "elsewhere")}
    assert "has no secret key" in output_of(site, "backup", file, status=1, **elsewhere)
    given = elsewhere | {"KAVRA_SECRET_KEY": settings.SECRET_KEY}
    assert "This site holds no data" in output_of(site, "backup", file, status=1, **given)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [EARLIER]
