"""The outside programs that tests need: finding them, and starting private servers."""

import functools
import os
import pwd
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import pytest

SANDBOX_IMAGE = os.environ.get("KAVRA_SANDBOX_IMAGE") or "kavra-sandbox:2"


def require(present, program, how_to_install):
    """Skips the test, or fails it if KAVRA_TEST_REQUIRE (a comma list) names the program."""
    __tracebackhide__ = True
    if present:
        return
    message = f"Needs {program}: {how_to_install}"
    required = os.environ.get("KAVRA_TEST_REQUIRE", "").lower().replace(",", " ").split()
    if program.lower() in required:
        pytest.fail(message, pytrace=False)
    pytest.skip(message, allow_module_level=True)


def succeeds(*command):
    try:
        return subprocess.run(command, capture_output=True, timeout=60).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def has_image(name):
    return succeeds("docker", "image", "inspect", name)


@functools.cache
def engine_answers():
    return succeeds("docker", "version")


def require_docker_engine():
    __tracebackhide__ = True
    require(engine_answers(), "docker", "install and start it (apt-get install docker.io)")


def require_docker():
    __tracebackhide__ = True
    require_docker_engine()
    require(
        has_image(SANDBOX_IMAGE),
        "docker",
        f"run `docker build -t {SANDBOX_IMAGE} sandbox`, or scripts/offline-images "
        "where no registry can be reached",
    )


def chromium_path():
    __tracebackhide__ = True
    # The headless shell is the same engine without the window, and takes half the CPU time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    require(path is not None, "chromium", "apt-get install chromium-headless-shell")
    return path


# Each pytest process has its own ports, below those that the system gives to connections.
FIRST_PORT = 20_000 + 1000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw11")[2:]) % 12)
PORTS = cycle(random.SystemRandom().sample(range(FIRST_PORT, FIRST_PORT + 1000), 1000))


def free_port():
    for port in islice(PORTS, 1000):
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    pytest.fail("No port is free.")


class Server:
    """`stop()` and `start()` keep the port and the data; leaving the `with` block deletes them."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="kavra-test-")
        self.folder = Path(self._folder.name)
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        self._folder.cleanup()

    def start(self):
        if self.process:
            return
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = self._launch(
                cwd=self.folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        deadline = time.monotonic() + 60
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.02)

    def stop(self):
        process, self.process = self.process, None
        if not process:
            return
        process.send_signal(self.stop_signal)
        # A paused server would never see the signal.
        process.send_signal(signal.SIGCONT)
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


class Redis(Server):
    def __init__(self):
        self._program = shutil.which("redis-server")
        require(self._program is not None, "redis", "apt-get install redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def pause(self):
        """Connections are still accepted, but nothing is answered."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def flush(self):
        assert self._ask("FLUSHALL") == "+OK"

    def _launch(self, **options):
        return subprocess.Popen(
            [self._program, "--bind", "127.0.0.1", "--port", str(self.port)], **options
        )

    def _answers(self):
        try:
            return self._ask("PING") == "+PONG"
        except OSError:
            return False

    def _ask(self, command):
        with socket.create_connection(("127.0.0.1", self.port), timeout=10) as connection:
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(1024).decode().strip()


def postgres_program(name):
    __tracebackhide__ = True
    if on_path := shutil.which("initdb"):
        initdb = Path(on_path).resolve()
    else:
        debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
        initdb = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    require(initdb is not None, "postgres", "apt-get install postgresql")
    return initdb.with_name(name)


class Postgres(Server):
    """`url` names the empty database `postgres`, as a superuser with no password."""

    # SIGTERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(self, fsync="off"):
        self._fsync = fsync
        self._programs = postgres_program("initdb").parent
        super().__init__()
        self.url = f"postgres://kavra@127.0.0.1:{self.port}/postgres"
        self._account = {}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def _launch(self, **options):
        options |= self._account
        if not (self.folder / "data").exists():
            flags = ["--username=kavra", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            # If this fails, so does the server, and start() shows the log of both.
            subprocess.run([self._programs / "initdb", "--no-sync", *flags, "data"], **options)
        flags = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", f"fsync={self._fsync}"]
        return subprocess.Popen([self._programs / "postgres", "-D", "data", *flags], **options)

    def _answers(self):
        return succeeds(self._programs / "pg_isready", "--dbname", self.url)
