import socket
import uuid
from types import SimpleNamespace

import pytest
import redis
from django.db.migrations.recorder import MigrationRecorder

from kavra_platform.grading import health
from kavra_platform.grading.models import Ticket
from kavra_platform.operations import doctor, probe
from kavra_platform.operations.models import Probe
from kavra_sandbox import Sandbox
from tests.platform.operations.conftest import PASSWORD, output_of
from tests.sandbox.conftest import without_landlock
from tests.support.services import Redis, require_docker
from tests.support.site import Site


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def broker(settings):
    with Redis() as server:
        settings.KAVRA_BROKER_URL = server.url
        yield server


@pytest.fixture(autouse=True)
def one_library(monkeypatch):
    """Loading every library for each test would take seconds."""
    monkeypatch.setattr(Sandbox, "installed_libraries", lambda _: ("pandas",))
    monkeypatch.setattr(doctor, "LIBRARIES", ["pandas"])


def failure():
    (failed,) = [str(each) for each in doctor.run_checks(wait=1) if each.state == "FAILED"]
    assert PASSWORD not in failed
    assert (Ticket.objects.count(), Probe.objects.count()) == (0, 0)
    return " ".join(failed.split())


def test_a_new_home_is_set_up_and_passes():
    with Site() as site:
        lines = output_of(site, "doctor").splitlines()
    parts = ["settings:", "database:", "migrations:", "broker:", "sandbox:", "libraries:"]
    assert [line.split()[:2] for line in lines] == [["ok", part] for part in parts]
    assert "graded a program with each of scipy, pandas, matplotlib, sklearn" in lines[-1]


def test_a_bad_url_is_named_without_its_password():
    with Site(KAVRA_DATABASE_URL=f"postgres://kavra:{PASSWORD}/x@127.0.0.1/kavra") as site:
        assert "FAILED  settings: KAVRA_DATABASE_URL" in output_of(site, "doctor", status=1)


def test_a_database_that_is_down(closed_port):
    with Site(KAVRA_DATABASE_URL=f"postgres://kavra:{PASSWORD}@127.0.0.1:{closed_port}/k") as site:
        output = output_of(site, "doctor", status=1)
    assert "FAILED  database" in output
    assert "Check that PostgreSQL runs" in output
    assert "ok      sandbox" in output


def test_a_damaged_sqlite_file(site):
    with (site.home / "kavra.sqlite3").open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)
    assert "If the file is damaged, `kavra restore`" in output_of(site, "doctor", status=1)


def test_a_disk_that_is_nearly_full(db, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=49 * 2**20))
    assert "has only 49 MB free. Make room" in failure()


def test_a_system_check_that_fails(db, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["no-scheme.example"]
    assert failure().startswith("FAILED settings: ?: (4_0.E001)")


def test_a_migration_that_is_not_applied(db):
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()
    assert "1 not applied, starting with sessions.0001_initial. Run `kavra backup" in failure()


def test_a_database_from_a_newer_kavra(db):
    MigrationRecorder.Migration.objects.create(app="courses", name="9999_later")
    assert "A newer Kavra has applied courses.9999_later. Update Kavra" in failure()


def test_a_sandbox_that_cannot_start(db, monkeypatch, tmp_path):
    monkeypatch.setenv("KAVRA_SANDBOX", "docker")
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent.sock")
    assert "Check that the engine runs" in failure()


@pytest.mark.parametrize("guard", ["Landlock", "chroot"])
def test_the_file_guard_is_reported(db, monkeypatch, guard):
    require_docker()
    monkeypatch.setenv("KAVRA_SANDBOX", "docker")
    if guard == "chroot":
        without_landlock(monkeypatch)
    *_, sandbox, _ = doctor.run_checks(wait=1)
    assert sandbox.state == "ok"
    assert f"{guard} guards the files" in sandbox.found


def test_a_sandbox_that_gives_wrong_verdicts(db, monkeypatch):
    monkeypatch.setattr(probe, "WRONG", probe.RIGHT)
    assert "program got ['correct', 'correct']. Install Kavra there again" in failure()


def test_a_sandbox_in_which_the_solution_cannot_run(db, monkeypatch):
    monkeypatch.setitem(probe.QUESTION, "solution", "import a_numpy_that_is_missing")
    assert "program got ['failed']. Install Kavra there again" in failure()


def test_a_library_that_does_not_work(db, monkeypatch):
    monkeypatch.setitem(probe.WITH_LIBRARY, "pandas", "import pandas.missing")
    assert "not graded as correct. pandas: error Install Kavra there again" in failure()


def test_a_library_that_is_missing(db, monkeypatch):
    monkeypatch.setattr(doctor, "LIBRARIES", ["scipy", "pandas", "torch"])
    assert "FAILED libraries: This site lacks scipy. Install" in failure()


def test_a_broker_that_is_down(db, settings, closed_port):
    settings.KAVRA_BROKER_URL = f"redis://:{PASSWORD}@127.0.0.1:{closed_port}/0"
    assert failure().startswith(f"FAILED broker: redis://:***@127.0.0.1:{closed_port}/0")


def test_a_broker_that_wants_another_password(db, broker):
    with redis.Redis.from_url(broker.url) as client:
        client.config_set("requirepass", PASSWORD)
    assert "KAVRA_BROKER_URL has its host, port and password" in failure()


def test_no_worker(db, broker, monkeypatch):
    monkeypatch.setattr(probe, "NO_WORKER_SECONDS", 0)
    assert "No worker is ready. Start `kavra worker`" in failure()


def test_a_worker_that_does_not_get_to_it(db, broker):
    health.report(uuid.uuid4(), ready=True)
    assert "No worker answered within 1 s. They may be busy" in failure()
