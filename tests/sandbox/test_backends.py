import os
import signal
import subprocess
import sys
import threading

import docker
import psutil
import pytest

from kavra_sandbox import Job, Limits, Sandbox, SandboxError, Status, link
from kavra_sandbox.backends import docker as docker_backend
from kavra_sandbox.runner.cgroups import unenforced
from tests.services import require_docker
from tests.site import eventually, gone


def runner_processes(sandbox):
    """The supervisor, the zygote, and the children, oldest first."""
    if sandbox.backend == "docker":
        sandbox._link._container.reload()
        supervisor = psutil.Process(sandbox._link._container.attrs["State"]["Pid"])
    else:
        supervisor = psutil.Process(sandbox._link._process.pid)
    return [supervisor, *sorted(supervisor.children(recursive=True), key=lambda p: p.pid)]


def test_an_unknown_back_end_is_refused_by_name():
    with pytest.raises(SandboxError, match="must be local or docker"):
        Sandbox("none")


def test_without_landlock_the_local_back_end_says_what_to_do(monkeypatch):
    sources = link.runner_sources()
    sources["policy"] += "\nLANDLOCK_CREATE = 4000\n"
    monkeypatch.setattr(link, "runner_sources", lambda: sources)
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


def test_time_spent_waiting_for_a_core_is_not_held_against_a_program():
    core = {min(os.sched_getaffinity(0))}
    rivals = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(5)]
    try:
        with Sandbox("local") as sandbox:
            sandbox.start()
            child = runner_processes(sandbox)[-1]
            for pid in [child.pid, *(rival.pid for rival in rivals)]:
                os.sched_setaffinity(pid, core)
            child.nice(3)
            source = "import time\nwhile time.process_time() < 0.2: pass"
            assert sandbox.run(Job(source, limits=Limits(seconds=0.25))).status is Status.OK
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_a_runner_goes_when_its_worker_is_killed_in_mid_job(backend):
    source = f"""
from kavra_sandbox import Job, Limits, Sandbox
from tests.sandbox.test_backends import runner_processes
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


def test_the_containers_walls():
    require_docker()
    with Sandbox("docker") as sandbox:
        uid = sandbox.run(Job("import os\nprint(os.getuid())")).stdout
        settings = sandbox._link._container.attrs
    host = settings["HostConfig"]
    assert uid == "60000\n"
    assert (host["NetworkMode"], host["IpcMode"], host["LogConfig"]["Type"]) == ("none",) * 3
    assert (host["ReadonlyRootfs"], host["Privileged"], settings["Mounts"]) == (True, False, [])
    assert (host["CapDrop"], host["SecurityOpt"]) == (["ALL"], ["no-new-privileges"])


def test_a_container_whose_limits_were_dropped_is_not_used(monkeypatch):
    require_docker()
    monkeypatch.setitem(docker_backend.WALLS, "pids_limit", None)
    with pytest.raises(SandboxError, match="does not enforce the container's pids limit"):
        Sandbox("docker").start()


def test_limits_are_read_under_cgroup_v2_too(tmp_path):
    (tmp_path / "memory.max").write_text("1000\n")
    (tmp_path / "pids.max").write_text("max\n")
    assert unenforced({"memory": 1000, "pids": 16}, tmp_path) == ["pids"]
