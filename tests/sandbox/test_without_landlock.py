"""On a kernel without Landlock, a container's children get a root folder of their own."""

import pytest

from kavra_sandbox import Job, Limits, Sandbox, SandboxError, Status
from tests.sandbox.attempts import ANYWHERE, program
from tests.sandbox.conftest import without_landlock
from tests.sandbox.test_ordinary_programs import MODULES, NUMPY, ORDINARY
from tests.support.services import require_docker

LIMITS = Limits(seconds=20)


@pytest.fixture(scope="module")
def jailed():
    require_docker()
    with Sandbox("docker") as sandbox:
        with pytest.MonkeyPatch.context() as patch:
            without_landlock(patch)
            sandbox.start()
        assert sandbox.file_guard == "chroot"
        yield sandbox


@pytest.mark.parametrize("attempt", ANYWHERE)
def test_every_attempt_is_refused(jailed, attempt):
    outcome = jailed.run(Job(program(attempt, {})))
    assert (outcome.status, outcome.stdout) == (Status.ERROR, "")


@pytest.mark.parametrize(
    "path", ["/proc/vmstat", "/sys/fs/cgroup", "/../proc/self/stat", "../sys", "/etc/hostname"]
)
def test_the_containers_own_files_are_not_there(jailed, path):
    assert jailed.run(Job(f"open({path!r})")).error.type == "FileNotFoundError"


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        *ORDINARY.values(),
        *[(f"import numpy as np\nprint({claim})", "True\n") for claim in NUMPY],
        (f"import {', '.join(MODULES.split())}, bz2, lzma, ssl, pyexpat", ""),
    ],
    ids=lambda text: text.strip()[-30:],
)
def test_ordinary_programs_work(jailed, source, printed):
    outcome = jailed.run(Job(source, limits=LIMITS))
    assert (outcome.stdout, outcome.stderr, outcome.error) == (printed, "", None)


def test_the_largest_budget_can_be_used(jailed):
    source = "import numpy as np\nprint(np.ones(1000 * 2**20, np.uint8).max())"
    assert jailed.run(Job(source, limits=Limits(seconds=20, memory_mb=1024))).stdout == "1\n"


def test_with_neither_guard_nothing_runs(monkeypatch):
    require_docker()
    without_landlock(monkeypatch, "os.chroot = lambda _: None")
    with pytest.raises(SandboxError, match="other files are out of reach"):
        Sandbox("docker").run(Job(""))
