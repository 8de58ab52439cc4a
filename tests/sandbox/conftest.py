import psutil
import pytest

from kavra_sandbox import Job, Sandbox, connection

GUARDS_OFF = {
    "policy": """
for _name in ("drop_rights", "restrict_files", "restrict_system_calls", "limit_memory"):
    setattr(Policy, _name, lambda *_: None)
""",
    "kernel": "\ndef hide_memory(): pass\ndef close_from(_): pass\n",
    "monitor": "\nChildMonitor._overflow = ChildMonitor._sample = lambda *_: None\n",
}


def runner_processes(sandbox):
    """Returns the supervisor, the zygote, and the children, oldest first."""
    if sandbox.backend == "docker":
        sandbox._connection._container.reload()
        supervisor = psutil.Process(sandbox._connection._container.attrs["State"]["Pid"])
    else:
        supervisor = psutil.Process(sandbox._connection._process.pid)
    return [supervisor, *sorted(supervisor.children(recursive=True), key=lambda p: p.pid)]


def without_landlock(patch, more=""):
    sources = connection.runner_sources()
    sources["policy"] += f"\nLANDLOCK_CREATE = 4000\n{more}"
    patch.setattr(connection, "runner_sources", lambda: sources)


def without_guards(patch):
    """Patches the guards out of the runner's source, since the product has no switch for that."""
    sources = {
        name: text + GUARDS_OFF.get(name, "") for name, text in connection.runner_sources().items()
    }
    patch.setattr(connection, "runner_sources", lambda: sources)


@pytest.fixture(scope="module")
def unguarded(backend):
    with Sandbox(backend) as sandbox:
        with pytest.MonkeyPatch.context() as patch:
            without_guards(patch)
            patch.setattr("kavra_sandbox.sandbox.self_test", lambda _: None)
            sandbox.start()
        yield sandbox


@pytest.fixture
def run(sandbox):
    """Runs a program, and afterwards shows that the same runner serves the next one unharmed."""
    sandbox.start()
    runner = sandbox._connection
    yield lambda program, **job: sandbox.run(Job(program, **job))
    assert sandbox.run(Job("import numpy as np\nprint(np.ones(2) @ np.ones(2))")).stdout == "2.0\n"
    assert sandbox._connection is runner
