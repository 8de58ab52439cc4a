"""The tests of containment again, in a runner that has each library loaded, and all of them.

The tests that only take the guards off are left out. They show that an attempt is a real one, which
does not depend on what is loaded.
"""

import inspect
import os

import pytest

from kavra_sandbox import LIBRARIES, Job, Limits, Sandbox, with_dependencies
from tests.sandbox import test_between_runs, test_containment, test_files, test_limits, test_traces
from tests.sandbox.attempts import ANYWHERE, program
from tests.sandbox.conftest import without_landlock
from tests.sandbox.programs_with_libraries import ORDINARY
from tests.support.services import require_docker

WITH_TORCH = "torch" in os.environ.get("KAVRA_TEST_REQUIRE", "")
NAMES = [name for name in LIBRARIES if name != "torch" or WITH_TORCH]
SETS = {name: (name,) for name in NAMES} | {"+".join(NAMES): tuple(NAMES)}

host, library = test_containment.host, test_traces.library
globals().update(
    (f"{name}_in_{module.__name__.rpartition('.test_')[2]}", test)
    for module in (test_containment, test_limits, test_between_runs, test_traces, test_files)
    for name, test in vars(module).items()
    if name.startswith("test_")
    if {"run", "sandbox", "reading"} & inspect.signature(test).parameters.keys()
)


def loading(patch, names):
    """Makes each new runner load these libraries, though its jobs ask for none."""
    connect = Sandbox._connect
    patch.setattr(Sandbox, "_connect", lambda self, _: connect(self, with_dependencies(names)))


@pytest.fixture(scope="module", params=SETS)
def libraries(request):
    return SETS[request.param]


@pytest.fixture(scope="module")
def sandbox(backend, libraries, library):
    with pytest.MonkeyPatch.context() as patch:
        loading(patch, libraries)
        patch.setenv("KAVRA_SECRET_KEY", "hunter2")
        with test_traces.sandbox_reading(library, backend, guards=True) as sandbox:
            patch.undo()
            yield sandbox


@pytest.fixture
def reading(sandbox):
    return sandbox, True


def test_these_runners_have_the_libraries_loaded(run, libraries):
    outcome = run(f"import sys\nprint([name for name in {NAMES} if name in sys.modules])")
    assert outcome.stdout == f"{list(with_dependencies(libraries))}\n"


def test_the_workers_environment_is_nowhere_in_a_child(sandbox):
    test_containment.assert_no_secret_in_the_environment(sandbox)


def test_ordinary_programs_work(run, libraries):
    for name in libraries:
        for source, printed in ORDINARY[name]:
            outcome = run(source, limits=Limits(seconds=20))
            assert (outcome.error, outcome.stderr, outcome.stdout) == (None, "", printed), source


def test_a_chroot_has_the_libraries_and_refuses_every_attempt(monkeypatch):
    require_docker()
    without_landlock(monkeypatch)
    loading(monkeypatch, NAMES)
    with Sandbox("docker") as jailed:
        test_ordinary_programs_work(lambda source, **job: jailed.run(Job(source, **job)), NAMES)
        assert jailed.file_guard == "chroot"
        for attempt in ANYWHERE:
            outcome = jailed.run(Job(program(attempt, {})))
            assert (outcome.status, outcome.stdout) == ("error", ""), attempt
