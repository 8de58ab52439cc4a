"""The runner as a process on this machine, where Landlock and seccomp are the only walls."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ..job import SandboxError
from ..link import ENVIRONMENT, Link, python_arguments

# Some installations need these for Python or OpenBLAS to work at all.
PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def _folder_holding(module: str) -> str:
    spec = find_spec(module)
    if not spec or not spec.origin:
        raise SandboxError(f"The local sandbox needs the Python package {module}.")
    return str(Path(spec.origin).parents[1 if spec.submodule_search_locations else 0])


class LocalLink(Link):
    advice = (
        "It needs Linux 5.13 or newer with Landlock switched on, and the libseccomp2 package. "
        "Root must be allowed to change its user. "
        "Otherwise install Docker and set KAVRA_SANDBOX=docker. "
        "On Windows it needs WSL2, not WSL1: run `wsl --update` and `wsl --set-version NAME 2`."
    )

    def __init__(self) -> None:
        self.settings = {
            "path": [_folder_holding("numpy"), _folder_holding("pyseccomp")],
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
                env=ENVIRONMENT | {k: v for k, v in os.environ.items() if k in PASSED_ON},
                start_new_session=True,
            )

    def last_words(self) -> str:
        return os.pread(self._stderr.fileno(), 4000, 0).decode(errors="replace").strip()

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._stream.close()
        self._stderr.close()


def connect() -> Link:
    if sys.platform != "linux":
        raise SandboxError(
            "The local sandbox works only on Linux. Install Docker and set KAVRA_SANDBOX=docker, "
            "or on Windows run Kavra inside WSL2."
        )
    try:
        return LocalLink()
    except OSError as error:
        raise SandboxError(f"The local sandbox did not start: {error}") from error
