"""What macOS and Windows are told. Both are imitated, by taking away what they lack."""

import subprocess
import sys

import pytest

from tests.support.site import ROOT, Site

WINDOWS = """
import asyncio, click, numpy, os, runpy, shutil, signal, socket, subprocess, sys, uuid, zoneinfo
for module in "fcntl resource pwd grp termios pyseccomp".split():
    sys.modules[module] = None
del os.fork, os.register_at_fork, os.getuid, os.killpg, os.pread, os.sched_getaffinity
del signal.SIGHUP, signal.SIGKILL, socket.AF_UNIX
"""
MACOS = """
import asyncio, os, runpy, select, sys, urllib.request, uuid, zoneinfo
sys.modules["pyseccomp"] = None
del os.sched_getaffinity, select.epoll
for name in ("memfd_create", "pidfd_open"):
    vars(os).pop(name, None)
"""
KAVRA = "from kavra_platform.cli.main import main; main()"
RUN = f"runpy.run_path({str(ROOT / 'run')!r}, run_name='__main__')"


@pytest.mark.parametrize(
    ("system", "lacking", "start", "advice"),
    [
        ("win32", WINDOWS, KAVRA, "wsl --install"),
        ("win32", WINDOWS, RUN, "wsl --install"),
        ("darwin", MACOS, KAVRA, "start Docker Desktop"),
    ],
    ids=["kavra on Windows", "run on Windows", "kavra on macOS"],
)
def test_the_message_says_what_to_do(system, lacking, start, advice, tmp_path):
    program = f"{lacking}\nsys.platform = {system!r}\n{start}"
    with Site(DOCKER_HOST=f"unix://{tmp_path}/none") as site:
        command = [sys.executable, "-c", program, "--port", str(site.port)]
        done = subprocess.run(
            command, env=site.environment, capture_output=True, text=True, timeout=120
        )
    assert "Traceback" not in done.stderr
    assert done.returncode == 1
    assert advice in done.stderr
    assert "docker compose up" in done.stderr
