"""Starts the runner as a process on this machine, confined only by Landlock and seccomp."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ..connection import ENVIRONMENT, Connection, python_arguments
from ..job import SandboxError

# Some installations need these for Python or OpenBLAS to work at all.
INHERITED_VARIABLES = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def _import_folder(module: str) -> str:
    spec = find_spec(module)
    if not spec or not spec.origin:
        raise SandboxError(f"The local sandbox needs the Python package {module}.")
    return str(Path(spec.origin).parents[1 if spec.submodule_search_locations else 0])


class LocalConnection(Connection):
    advice = (
        "It needs Linux 5.13 or newer with Landlock switched on, and the libseccomp2 package. "
        "Root must be allowed to change its user. "
        "Otherwise install Docker and set KAVRA_SANDBOX=docker. "
        "On Windows it needs WSL2, not WSL1: run `wsl --update` and `wsl --set-version NAME 2`."
    )

    def __init__(self) -> None:
        self.settings = {
            "path": [_import_folder("numpy"), _import_folder("pyseccomp")],
            "container": None,
        }
        ours, theirs = socket.socketpair()
        super().__init__(ours)
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, *python_arguments()],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=self._stderr,
                cwd="/",
                env=ENVIRONMENT | {k: v for k, v in os.environ.items() if k in INHERITED_VARIABLES},
                # Not a new session: Linux shares the cores between sessions first, and a nice
                # value counts only within one.
                process_group=0,
            )

    def read_stderr(self) -> str:
        return os.pread(self._stderr.fileno(), 4000, 0).decode(errors="replace").strip()

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._stream.close()
        self._stderr.close()


def connect() -> Connection:
    if sys.platform != "linux":
        raise SandboxError(
            "The local sandbox works only on Linux. Install Docker and set KAVRA_SANDBOX=docker, "
            "or on Windows run Kavra inside WSL2."
        )
    try:
        return LocalConnection()
    except OSError as error:
        raise SandboxError(f"The local sandbox did not start: {error}") from error
