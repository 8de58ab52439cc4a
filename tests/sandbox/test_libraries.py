"""Jobs that ask for libraries, and the runners that keep those loaded."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kavra_sandbox import (
    Call,
    Cancelled,
    Job,
    LibraryMissing,
    Limits,
    Sandbox,
    SandboxError,
    Status,
    connection,
    library_runners,
)
from tests.support.site import eventually

PANDAS, SCIPY, MATPLOTLIB = ("pandas",), ("scipy",), ("matplotlib",)
DRAWS = {
    "pandas": "__import__('pandas').Series(range(1000)).sample(3).tolist()",
    "scipy": "__import__('scipy').stats.norm.rvs(size=3).tolist()",
    "sklearn": "__import__('sklearn').model_selection.train_test_split(range(50))[1]",
}


def process_of(sandbox, libraries):
    return psutil.Process(sandbox._library_runners._runners[libraries].connection._process.pid)


@pytest.fixture
def quick(monkeypatch):
    """Real runners that skip the loading, for tests of when runners start and end."""

    def patch(first="pass"):
        more = f"\nimport time\ndef load_libraries(*_):\n    {first}\n    return set()\n"
        monkeypatch.setattr(
            connection, "runner_sources", lambda: sources | {"preload": sources["preload"] + more}
        )

    sources = connection.runner_sources()
    patch()
    return patch


@pytest.mark.parametrize(
    ("libraries", "module"),
    [((), "pandas"), ((), "six"), (PANDAS, "scipy"), (PANDAS, "django"), (SCIPY, "sklearn")],
)
def test_only_what_the_job_asks_for_can_be_imported(sandbox, libraries, module):
    error = sandbox.run(Job(f"import {module}", libraries=libraries)).error
    assert (error.type, error.libraries) == ("ModuleNotFoundError", libraries)


def test_another_librarys_files_cannot_be_read(sandbox):
    source = "import pandas\nopen(pandas.__path__[0] + '/../{}/__init__.py').read()"
    assert sandbox.run(Job(source.format("pandas"), libraries=PANDAS)).error is None
    assert sandbox.run(Job(source.format("scipy"), libraries=PANDAS)).error.type in (
        "PermissionError",
        "FileNotFoundError",
    )


@pytest.mark.parametrize("name", DRAWS)
def test_random_results_are_the_same_in_each_run_and_call(local_sandbox, name):
    job = Job(
        f"print({DRAWS[name]})", calls=(Call(DRAWS[name], capture=True),) * 2, libraries=(name,)
    )
    outcome = local_sandbox.run(job)
    assert outcome == local_sandbox.run(job)
    assert [(f"{call.value}\n", call.random) for call in outcome.calls] == [
        (outcome.stdout, True)
    ] * 2


def test_the_limits_count_only_what_the_program_adds(sandbox):
    def status(megabytes):
        source = f"import scipy.stats\nx = bytearray({megabytes} * 2**20)"
        return sandbox.run(Job(source, limits=Limits(0.25, 20), libraries=SCIPY)).status

    assert (status(12), status(30)) == (Status.OK, Status.MEMORY)


def test_jobs_with_libraries_never_share_a_child(local_sandbox):
    stateless = Job("print(1)", libraries=PANDAS)
    assert len(local_sandbox.run_sharing(stateless, [stateless])) == 1
    source = "from pandas import options as o\nprint(o.display.precision)\no.display.precision = 2"
    (outcomes,) = local_sandbox.run_series([source], [stateless] * 2)
    assert [outcome.stdout for outcome in outcomes] == ["6\n"] * 2


def test_a_plain_job_loads_no_library(local_sandbox):
    local_sandbox.run(Job("", libraries=PANDAS))
    source = "import sys\nprint({'pandas', 'kavra_runner.preload'} & set(sys.modules))"
    assert local_sandbox.run(Job(source)).stdout == "set()\n"


def test_the_least_recently_used_runner_makes_room(quick, monkeypatch):
    monkeypatch.setattr(library_runners, "estimated_memory_mb", lambda _: 1)
    with Sandbox("local") as sandbox:
        sandbox.run(Job("", libraries=PANDAS))
        sandbox._library_runners._budget_mb = int(2.5 * sandbox.warm_libraries()[PANDAS])
        sandbox.run(Job("", libraries=SCIPY))
        evicted = process_of(sandbox, SCIPY)
        sandbox.run(Job("", libraries=PANDAS))
        sandbox.run(Job("", libraries=MATPLOTLIB))
        assert set(sandbox.warm_libraries()) == {PANDAS, MATPLOTLIB}
        eventually(lambda: not evicted.is_running())
        kept = process_of(sandbox, PANDAS)
    assert not kept.is_running()


@pytest.mark.parametrize(
    ("setting", "budget"), [("IDLE_SECONDS", 512), ("OVERSIZED_IDLE_SECONDS", 1)]
)
def test_a_runner_ends_when_idle_and_never_during_a_run(quick, monkeypatch, setting, budget):
    monkeypatch.setattr(library_runners, setting, 0.2)
    job = Job("import os, time\ntime.sleep(0.5)\nprint(os.getppid())", libraries=PANDAS)
    with Sandbox("local", library_mb=budget) as sandbox:
        zygote = int(sandbox.run(job).stdout)
        eventually(lambda: not sandbox.warm_libraries())
        assert int(sandbox.run(job).stdout) != zygote


def test_warming_starts_one_runner_at_a_time_and_only_if_it_fits(quick):
    with Sandbox("local", library_mb=10) as sandbox:
        assert sandbox.warm(PANDAS)
        assert not sandbox._library_runners._runners
    quick("time.sleep(0.5)")
    with Sandbox("local") as sandbox:
        assert (sandbox.warm(PANDAS), sandbox.warm(SCIPY)) == (True, False)
        eventually(lambda: PANDAS in sandbox.warm_libraries())
        assert sandbox.warm(SCIPY)


def test_a_slow_start_is_not_the_programs_time(quick):
    quick("while time.process_time() < 1: pass")
    with Sandbox("local") as sandbox:
        assert sandbox.run(Job("print(1)", limits=Limits(0.1), libraries=PANDAS)).stdout == "1\n"


def test_a_start_holds_up_no_other_work_and_can_be_left(quick):
    quick("time.sleep(600)")
    waiting = threading.Event()
    with Sandbox("local") as sandbox, ThreadPoolExecutor() as pool:
        with sandbox.preemptible(lambda: True), pytest.raises(Cancelled):
            sandbox.run(Job("", libraries=PANDAS))
        assert sandbox.run(Job("print(1)")).stdout == "1\n"
        with sandbox.preemptible(waiting.set):
            job = pool.submit(sandbox.run, Job("", libraries=PANDAS))
            waiting.wait(30)
            sandbox.interrupt()
            with pytest.raises(SandboxError):
                job.result(30)


def test_a_runner_that_dies_is_replaced(quick):
    with Sandbox("local") as sandbox:
        sandbox.run(Job("", libraries=PANDAS))
        process_of(sandbox, PANDAS).kill()
        assert sandbox.run(Job("print(1)", libraries=PANDAS)).stdout == "1\n"


def test_a_library_that_does_not_load_is_the_sandboxs_fault(quick):
    quick("raise ImportError('a broken wheel')")
    with Sandbox("local") as sandbox, pytest.raises(SandboxError, match=r"pandas.*a broken wheel"):
        sandbox.run(Job("", libraries=PANDAS))


def test_a_missing_library_is_the_sandboxs_fault(sandbox, monkeypatch):
    monkeypatch.setattr("kavra_sandbox.backends.local.find_spec", lambda name: name != "torch")
    monkeypatch.setenv("KAVRA_SANDBOX_IMAGE", "kavra-absent:1")
    with Sandbox(sandbox.backend) as lacking, pytest.raises(LibraryMissing, match="add-torch"):
        lacking.run(Job("", libraries=("torch",)))
