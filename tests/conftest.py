import pytest

from kavra_grader.bench import Bench
from kavra_sandbox import Sandbox
from tests.services import require_docker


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
def bench(local_sandbox):
    return Bench(local_sandbox)
