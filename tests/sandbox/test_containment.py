"""Each attempt fails in the sandbox, and succeeds once its guards are taken off."""

import os
import select
import socket
import tempfile
from pathlib import Path

import pytest

from kavra_grader.question_types.code.errors import advice
from kavra_sandbox import Job, Sandbox, SandboxError, Status
from tests.sandbox.attempts import ANYWHERE, ON_THE_HOST, SUCCESS, program
from tests.sandbox.conftest import without_guards
from tests.support.site import ROOT


class Host:
    def __init__(self, folder, listeners):
        self.folder, self.listeners = folder, listeners
        (folder / "kavra.sqlite3").write_text("everyone's grades")
        self.names = {
            "FOLDER": str(folder),
            "LESSON": str(ROOT / "lessons/transformers/decoder.yaml"),
            "PORT": listeners[0].getsockname()[1],
            "WORKER": os.getpid(),
        }

    def state(self):
        files = {path.name: path.lstat()[:7] + path.lstat()[8:] for path in self.folder.iterdir()}
        return files, select.select(self.listeners, [], [], 0)[0]


@pytest.fixture
def host():
    # Not pytest's own folder, whose path is too long for a Unix socket.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(f"{folder}/listener", family=socket.AF_UNIX) as unix,
    ):
        yield Host(Path(folder), [tcp, unix])


@pytest.mark.parametrize("attempt", ANYWHERE | ON_THE_HOST)
def test_is_refused_with_a_plain_message(run, host, attempt):
    before = host.state()
    outcome = run(program(attempt, host.names))
    assert (outcome.status, outcome.stdout) == (Status.ERROR, "")
    assert [item.code for item in advice(outcome.error, "")] == ["refused"]
    assert host.state() == before


@pytest.mark.parametrize("attempt", ANYWHERE | ON_THE_HOST)
def test_with_the_guards_off_only_a_container_stops_it(unguarded, host, attempt):
    outcome = unguarded.run(Job(program(attempt, host.names)))
    walled_off = unguarded.backend == "docker" and attempt in ON_THE_HOST
    assert outcome.stdout == ("" if walled_off else f"{SUCCESS}\n"), outcome.error


def test_a_runner_without_guards_fails_its_self_test_and_runs_nothing(backend, host, monkeypatch):
    without_guards(monkeypatch)
    before = host.state()
    with Sandbox(backend) as sandbox, pytest.raises(SandboxError, match="sockets are refused"):
        sandbox.run(Job(program("make a file", host.names)))
    assert host.state() == before


def test_the_workers_environment_is_nowhere_in_a_child(backend, monkeypatch):
    monkeypatch.setenv("KAVRA_SECRET_KEY", "hunter2")
    with Sandbox(backend) as sandbox:
        assert_no_secret_in_the_environment(sandbox)


def assert_no_secret_in_the_environment(sandbox):
    source = """
import ctypes, os
start = ctypes.c_void_p.in_dll(ctypes.CDLL(None), "program_invocation_name").value
print(dict(os.environ))
at, seen = start, []
while text := ctypes.string_at(at):
    seen.append(text[:40])
    at += len(text) + 1
print(seen)
"""
    environ, at_start = sandbox.run(Job(source)).stdout.splitlines()
    assert environ == "{}"
    assert "PYTHONHASHSEED=0" in at_start
    assert "hunter2" not in at_start


def test_a_child_has_only_its_own_five_pipes_and_the_null_device(run, unguarded):
    source = """
import os, stat
for descriptor in range(4096):
    try:
        print(descriptor, stat.S_ISFIFO(os.fstat(descriptor).st_mode))
    except OSError:
        pass
"""
    pipes = [f"{number} True" for number in range(5)]
    assert run(source).stdout.splitlines() == [*pipes, "5 False"]
    assert len(unguarded.run(Job(source)).stdout.splitlines()) > 6
    assert (
        unguarded.run(Job("import os\nprint(os.readlink('/proc/self/fd/5'))")).stdout
        == "/dev/null\n"
    )


@pytest.mark.parametrize("descriptor", range(5))
def test_a_child_cannot_take_the_supervisors_end_of_a_pipe(run, descriptor):
    assert run(f"open('/proc/self/fd/{descriptor}', 'rb')").error.type == "PermissionError"


@pytest.mark.parametrize("number", ["signal.SIGKILL", "signal.SIGTERM", "signal.SIGSTOP"])
def test_a_program_cannot_pass_its_death_off_as_our_fault(run, number):
    outcome = run(f"import os, signal\nos.kill(os.getpid(), {number})")
    assert outcome.error.type == "PermissionError"


def test_a_call_of_another_architecture_ends_the_program(run):
    if os.uname().machine != "x86_64":
        pytest.skip("Needs x86-64, where such a call can be made.")
    outcome = run("import ctypes\nctypes.CDLL(None).syscall(0x40000000 + 39)\nprint('alive')")
    assert (outcome.error.type, outcome.stdout) == ("Signal", "")
