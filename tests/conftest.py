from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation

from kavra_grader.context import GradingContext
from kavra_sandbox import Sandbox
from tests.support.services import Postgres, require_docker
from tests.support.site import load_database


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Gives each worker a copy of one migrated database, which Django then finds and keeps."""
    database = settings.DATABASES["default"]
    if "sqlite" in database["ENGINE"]:
        load_database(Path(database["TEST"]["NAME"]))
        yield
        return
    with Postgres() as postgres:
        database["PORT"] = postgres.port
        load_database(postgres.url)
        yield


@pytest.fixture(scope="session")
def django_db_keepdb():
    return True


@pytest.fixture(scope="session")
def local_sandbox():
    with Sandbox("local") as sandbox:
        yield sandbox


@pytest.fixture(scope="session", params=["local", "docker"])
def backend(request):
    if request.param == "docker":
        require_docker()
    return request.param


@pytest.fixture(scope="session")
def sandbox(backend):
    """A test that takes this runs once on each back end."""
    with Sandbox(backend) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def context(local_sandbox):
    return GradingContext(local_sandbox)


@pytest.fixture(autouse=True)
def english():
    """A request of the test client leaves its language active for the next test."""
    translation.deactivate()


def pytest_collection_modifyitems(items):
    """Chromium drops its requests when Docker makes a network, so those tests go far apart."""

    def turn(item):
        if item.path.name in ("test_solving_a_lesson.py", "test_images.py"):
            return 0
        if "browser" not in item.fixturenames:
            return 1
        # The longest first, so that nobody is left waiting for them at the end.
        return 2 if item.path.name in ("test_every_page.py", "test_keyboard_and_touch.py") else 3

    items.sort(key=turn)
