"""A database that restarts and a disk that is full get a 503 that says so, and then pass."""

import html
import random
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import psycopg
import pytest

from kavra_platform.core import pool
from kavra_platform.core.environment import default_slots
from kavra_platform.core.threads import MAX_WORKING
from tests.faults.outcomes import assert_nothing_lost, receipts, tickets
from tests.faults.sites import reply, start_with_people
from tests.support import decoder
from tests.support.services import Postgres, Redis, succeeds
from tests.support.site import Site, eventually

NO_DATABASE = {"en": "The database is out of reach", "tr": "Veritabanına ulaşılamıyor"}
NO_DISK = {"en": "The site's disk is full", "tr": "Sitenin diski dolu"}
# Too large for the room that is left in any table's pages, even compressed.
LARGE = f"{decoder.RIGHT}# {random.Random(0).randbytes(25_000).hex()}\n"


def assert_says(words, send, *arguments):
    for language, expected in words.items():
        status, text = reply(send(*arguments, language=language))
        assert (status, expected in html.unescape(text)) == (503, True), text


def assert_recovers(site):
    assert reply(site.people[0].answer(f"{LARGE}# again"))[0] in (200, 202)
    assert_nothing_lost(site, receipts(site))
    assert "Traceback" not in site.logs()


@contextmanager
def small_disk(folder):
    folder.mkdir(exist_ok=True)
    if not succeeds("mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder):
        pytest.skip("Needs the right to mount a tmpfs")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(4096))
    yield
    (disk / "filler").unlink()


def test_sqlite_and_the_temporary_files_on_a_full_disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk, Site(KAVRA_SLOTS="1", TMPDIR=str(disk)) as site:
        site.home = disk / "home"
        site.environment["KAVRA_HOME"] = str(site.home)
        start_with_people(site, 1)
        site.wait_until_healthy()
        (person,) = site.people
        # A log that has been moved into the database is written over, and needs no new room.
        assert site.rows("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
        with filled(disk):
            assert_says(NO_DISK, person.answer, LARGE)
            assert_says(NO_DISK, person.answer_by_api, LARGE)
            assert_says(NO_DISK, person.ask, "/accounts/logout/", "a=b")
            assert_says(NO_DISK, person.ask, "/language/", "a" * 2**20)
            assert_says(NO_DISK, person.answer_by_api, "a" * 2**20)
            assert reply(person.ask("/"))[0] == 200
        assert_recovers(site)


def test_postgres_on_a_full_disk_costs_an_answer_no_try():
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        disk = stack.enter_context(small_disk(postgres.folder / "disk"))
        subprocess.run(["chown", f"--reference={postgres.folder}", disk], check=True)
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{disk}'")
            connection.execute("CREATE DATABASE kavra TABLESPACE small")
        url = postgres.url.removesuffix("postgres") + "kavra"
        site = stack.enter_context(Site(KAVRA_DATABASE_URL=url, KAVRA_BROKER_URL=redis.url))
        start_with_people(site, 2)
        # Leaves room in the pages of the queue, and none in those of the results.
        worker = site.start_worker()
        reply(site.people[1].answer(decoder.RIGHT))
        assert_nothing_lost(site, receipts(site))
        worker.stop()
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("TRUNCATE submissions_result; DELETE FROM submissions_submission")
        assert reply(site.people[1].answer(decoder.RIGHT))[0] == 202
        with filled(disk):
            assert_says(NO_DISK, site.people[0].answer, LARGE)
            assert_says(NO_DISK, site.people[0].answer_by_api, LARGE)
            worker = site.start_worker()
            eventually(lambda: worker.log.count("is released") > 5, 60)
            assert tickets(site) in ([(False, 0)], [(True, 1)])
        assert_recovers(site)


@pytest.fixture(scope="module")
def site():
    with (
        Postgres() as postgres,
        Redis() as redis,
        Site(KAVRA_DATABASE_URL=postgres.url, KAVRA_BROKER_URL=redis.url) as site,
    ):
        site.postgres = postgres
        start_with_people(site, 40)
        site.start_worker(2)
        yield site


def burst(site):
    sent = [person.ask("/progress/") for person in site.people]
    return {reply(each)[0] for each in sent}


def test_a_web_process_and_ten_workers_fit_postgresqls_defaults(site):
    others = """SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"""
    sent, held = [person.answer(decoder.RIGHT) for person in site.people], []
    eventually(lambda: held.append(site.rows(others)[0][0]) or len(receipts(site)) == 40, 60)
    assert {reply(each)[0] for each in sent} <= {200, 202}
    assert burst(site) == {200}
    assert max(*held, site.rows(others)[0][0]) <= pool.WEB_CONNECTIONS + 2 * pool.SLOT_CONNECTIONS
    eventually(lambda: not tickets(site), 90)

    ((allowed, reserved),) = site.rows(
        "SELECT current_setting('max_connections')::int,"
        " current_setting('superuser_reserved_connections')::int"
    )
    with pytest.MonkeyPatch.context() as large_machine:
        large_machine.setattr("os.cpu_count", lambda: 64)
        large_machine.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
        assert default_slots() == 8
    assert allowed - reserved > pool.WEB_CONNECTIONS + 10 * 8 * pool.SLOT_CONNECTIONS
    assert pool.WEB_CONNECTIONS > MAX_WORKING + 1


def test_a_slots_one_connection_also_renews_its_lease(site):
    assert reply(site.people[0].answer(decoder.slow(5)))[0] == 202
    lease = "SELECT lease, due_at FROM grading_ticket WHERE runs_long AND lease NOTNULL"
    ((first, ends),) = eventually(lambda: site.rows(lease))
    eventually(lambda: any(each == first and at > ends for each, at in site.rows(lease)))
    assert_nothing_lost(site, receipts(site))


def test_postgres_restarts(site):
    person = site.people[0]
    assert burst(site) == {200}
    site.postgres.stop()
    try:
        assert_says(NO_DATABASE, person.ask, decoder.LESSON)
        assert_says(NO_DATABASE, person.ask, "/no/such/page/")
        assert_says(NO_DATABASE, person.ask, "/accounts/logout/", "a=b")
        assert_says(NO_DATABASE, person.answer, decoder.RIGHT)
        assert_says(NO_DATABASE, person.answer_by_api, decoder.RIGHT)
        assert burst(site) == {503}
        assert reply(person.ask("/static/web/base.css"))[0] == 200
    finally:
        site.postgres.start()
    site.wait_until_healthy()
    assert burst(site) == {200}
    assert_recovers(site)
