import signal
import subprocess
import sys
import threading

import docker
import psutil
import pytest

from kavra_sandbox import Job, Limits, Sandbox, SandboxError, Status
from kavra_sandbox.backends import docker as docker_backend
from kavra_sandbox.runner.cgroups import MemoryKills, unenforced
from tests.sandbox.conftest import runner_processes, without_landlock
from tests.support.services import require_docker
from tests.support.site import eventually, gone


def test_an_unknown_back_end_is_refused_by_name():
    with pytest.raises(SandboxError, match="must be local or docker"):
        Sandbox("none")


def test_without_landlock_the_local_back_end_says_what_to_do(monkeypatch):
    without_landlock(monkeypatch)
    with pytest.raises(SandboxError, match=r"(?s)no Landlock.*KAVRA_SANDBOX=docker"):
        Sandbox("local").run(Job(""))


def test_without_an_engine_the_docker_back_end_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    with pytest.raises(SandboxError, match="Check that the engine runs"):
        Sandbox("docker").run(Job(""))


@pytest.mark.parametrize("victim", [0, 1, -1], ids=["supervisor", "zygote", "waiting child"])
def test_a_runner_that_died_while_idle_is_replaced(victim):
    with Sandbox("local") as sandbox:
        sandbox.start()
        processes = runner_processes(sandbox)
        processes[victim].kill()
        assert sandbox.run(Job("print(1)")).stdout == "1\n"
        eventually(lambda: gone(processes))


def test_a_child_killed_from_outside_is_not_the_programs_error():
    with Sandbox("local") as sandbox:
        sandbox.start()
        threading.Timer(0.2, runner_processes(sandbox)[-1].kill).start()
        assert sandbox.run(Job("import time\ntime.sleep(1)\nprint(1)")).stdout == "1\n"


def test_a_runner_goes_when_its_worker_is_killed_in_mid_job(backend):
    source = f"""
from kavra_sandbox import Job, Limits, Sandbox
from tests.sandbox.conftest import runner_processes
sandbox = Sandbox({backend!r})
sandbox.start()
print(*(process.pid for process in runner_processes(sandbox)), flush=True)
sandbox.run(Job("import time; time.sleep(80)", limits=Limits(seconds=30)))
"""
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as worker:
        supervisor = psutil.Process(int(worker.stdout.readline().split()[0]))
        processes = [supervisor, *supervisor.children(recursive=True)]
        worker.send_signal(signal.SIGKILL)
    eventually(lambda: gone(processes))
    if backend == "docker":
        own = {"label": f"{docker_backend.LABEL}={worker.pid}"}
        eventually(lambda: not docker.from_env().api.containers(all=True, filters=own))


def test_the_container_is_locked_down():
    require_docker()
    with Sandbox("docker") as sandbox:
        uid = sandbox.run(Job("import os\nprint(os.getuid())")).stdout
        settings = sandbox._connection._container.attrs
    host = settings["HostConfig"]
    assert uid == "60000\n"
    assert (host["NetworkMode"], host["IpcMode"], host["LogConfig"]["Type"]) == ("none",) * 3
    assert (host["ReadonlyRootfs"], host["Privileged"], settings["Mounts"]) == (True, False, [])
    assert (host["CapDrop"], host["SecurityOpt"]) == (["ALL"], ["no-new-privileges"])


def test_a_container_whose_limits_were_dropped_is_not_used(monkeypatch):
    require_docker()
    monkeypatch.setitem(docker_backend.CONTAINER_OPTIONS, "pids_limit", None)
    with pytest.raises(SandboxError, match="does not enforce the container's pids limit"):
        Sandbox("docker").start()


def test_limits_are_read_under_cgroup_v2_too(tmp_path):
    (tmp_path / "memory.max").write_text("1000\n")
    (tmp_path / "pids.max").write_text("max\n")
    assert unenforced({"memory": 1000, "pids": 16}, tmp_path) == ["pids"]


def test_a_kill_for_the_containers_memory_is_the_programs_limit(monkeypatch):
    require_docker()
    for key in ("mem_limit", "memswap_limit"):
        monkeypatch.setitem(docker_backend.CONTAINER_OPTIONS, key, 200 * 2**20)
    greedy = Job("import numpy as np\nnp.ones(400 * 2**20, np.uint8)", limits=Limits(20, 1024))
    with Sandbox("docker") as sandbox:
        sandbox.start()
        runner = sandbox._connection
        assert [sandbox.run(greedy).status for _ in range(2)] == [Status.MEMORY] * 2
        assert sandbox._connection is runner

        # A later kill from outside is still ours, and the job is run again.
        threading.Timer(0.2, runner_processes(sandbox)[-1].kill).start()
        assert sandbox.run(Job("import time\ntime.sleep(2)\nprint(1)")).stdout == "1\n"


def test_under_cgroup_v2_a_kill_for_the_hosts_memory_is_not_counted(tmp_path):
    (events := tmp_path / "memory.events").write_text("max 0\noom 0\noom_kill 0\n")
    kills = MemoryKills(tmp_path)
    events.write_text("max 0\noom 0\noom_kill 1\n")
    assert not kills.any_new()
    events.write_text("max 9\noom 1\noom_kill 2\n")
    assert [kills.any_new(), kills.any_new()] == [True, False]
