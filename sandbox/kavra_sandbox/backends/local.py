"""Starts the runner as a process on this machine, confined only by Landlock and seccomp."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from ..connection import ENVIRONMENT, Connection, python_arguments
from ..job import SandboxError
from ..libraries import LIBRARIES
from ..recipes import TORCH, recipe_folder

# Elsewhere this module must still load, so that `connect` can say what to do.
if sys.platform == "linux":
    import fcntl

# Some installations need these for Python or OpenBLAS to work at all.
INHERITED_VARIABLES = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
FOLDER_PREFIX = "kavra-sandbox-"


def _import_folder(module: str) -> str:
    spec = find_spec(module)
    if not spec or not spec.origin:
        raise SandboxError(f"The local sandbox needs the Python package {module}.")
    return str(Path(spec.origin).parents[1 if spec.submodule_search_locations else 0])


def _lock(folder: str | Path) -> int:
    """Returns a descriptor that marks the folder as in use. Raises OSError if it is already."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def _remove_abandoned() -> None:
    """Removes the cached files of runners that were killed together with their workers."""
    for folder in Path(tempfile.gettempdir()).glob(f"{FOLDER_PREFIX}*"):
        with suppress(OSError):
            status = folder.lstat()
            # A new folder may not be locked yet.
            if status.st_uid == os.getuid() and status.st_mtime < time.time() - 60:
                os.close(_lock(folder))
                shutil.rmtree(folder)


class LocalConnection(Connection):
    advice = (
        "It needs Linux 5.13 or newer with Landlock switched on, and the libseccomp2 package. "
        "Root must be allowed to change its user. "
        "Otherwise install Docker and set KAVRA_SANDBOX=docker. "
        "On Windows it needs WSL2, not WSL1: run `wsl --update` and `wsl --set-version NAME 2`."
    )

    def __init__(self, libraries: tuple[str, ...]) -> None:
        path = list(map(_import_folder, ("numpy", "pyseccomp", *libraries)))
        self._folder = tempfile.mkdtemp(prefix=FOLDER_PREFIX)
        self._folder_lock = _lock(self._folder)
        self.settings = {"path": path, "files": self._folder, "container": None}
        ours, theirs = socket.socketpair()
        super().__init__(ours, libraries)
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
        shutil.rmtree(self._folder, ignore_errors=True)
        os.close(self._folder_lock)


def installed_libraries() -> tuple[str, ...]:
    return tuple(filter(find_spec, LIBRARIES))


def _installer() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    # ./run keeps its own uv beside .venv.
    if uv := shutil.which(f"{Path(sys.prefix).parent}/.uv/uv") or shutil.which("uv"):
        return [str(uv), "pip", "install", "--python", sys.executable, "--compile-bytecode"]
    raise SandboxError("Adding torch needs pip in Kavra's environment, or uv on the PATH.")


def add_torch(index: str) -> None:
    pinned = ["--no-deps", "--requirement", str(recipe_folder() / "requirements-torch.txt")]
    for arguments in (pinned, ["--index-url", index, TORCH]):
        if subprocess.call([*_installer(), *arguments]):
            raise SandboxError("torch was not installed: see the installer's message above.")
    invalidate_caches()


def connect(libraries: tuple[str, ...] = ()) -> Connection:
    if sys.platform != "linux":
        raise SandboxError(
            "The local sandbox works only on Linux. Install Docker and set KAVRA_SANDBOX=docker, "
            "or on Windows run Kavra inside WSL2."
        )
    try:
        _remove_abandoned()
        return LocalConnection(libraries)
    except OSError as error:
        raise SandboxError(f"The local sandbox did not start: {error}") from error
