"""The stream between a worker and its runner. Each back end subclasses Connection."""

import select
import socket
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from importlib.resources import files
from typing import Any, ClassVar

from .file_cache import FileCache
from .job import SandboxError
from .runner import frames

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    # A thread that ran while a library loaded would leave address space that no limit counts.
    "MALLOC_ARENA_MAX": "1",
}


def runner_sources() -> dict[str, str]:
    """Returns the runner's modules. They are sent at each start, so they match the worker's."""
    return {
        file.name.removesuffix(".py"): file.read_text(encoding="utf-8")
        for file in (files(__package__) / "runner").iterdir()
        if file.name.endswith(".py")
    }


def python_arguments() -> list[str]:
    # Not -I, which would ignore PYTHONHASHSEED.
    return ["-s", "-P", "-c", runner_sources()["boot"]]


class Connection(ABC):
    """Sends bytes to a running runner, and reads frames from it."""

    advice: ClassVar[str]
    """What to tell the operator when this back end does not start."""

    settings: dict[str, Any]
    """The settings sent to the runner at its start: see runner.launch.main."""

    def __init__(self, stream: socket.socket, libraries: tuple[str, ...]) -> None:
        self.libraries = libraries
        self.memory_mb = 0
        """What the runner takes while it waits for a job. Set when it has started."""
        self._stream = stream
        self._received = bytearray()
        self.files = FileCache(self.send)

    def send(self, data: bytes) -> None:
        self._stream.settimeout(30)
        try:
            self._stream.sendall(data)
        except OSError as error:
            raise SandboxError(f"the runner has gone: {self.read_stderr() or error}") from error

    def has_reply(self, seconds: float) -> bool:
        """Waits that long at most, and says whether `receive` has something to read."""
        poller = select.poll()
        poller.register(self._stream, select.POLLIN)
        return bool(self._received or poller.poll(1000 * seconds))

    def receive(self, seconds: float) -> list[bytes]:
        deadline = time.monotonic() + seconds

        def read_exactly(size: int) -> bytes:
            while len(self._received) < size:
                self._stream.settimeout(max(deadline - time.monotonic(), 0.001))
                if not (chunk := self._stream.recv(1 << 16)):
                    raise EOFError("its stream ended")
                self._received += self.unwrap(chunk)
            data = bytes(self._received[:size])
            del self._received[:size]
            return data

        try:
            return frames.read(read_exactly)
        except (OSError, EOFError, ValueError) as error:
            reason = self.read_stderr() or error
            raise SandboxError(f"no answer from the runner: {reason}") from None

    def interrupt(self) -> None:
        """Makes a `receive` in another thread fail at once."""
        with suppress(OSError):
            self._stream.shutdown(socket.SHUT_RDWR)

    def unwrap(self, chunk: bytes) -> bytes:
        """Returns the runner's stdout from a chunk, for back ends that multiplex streams."""
        return chunk

    def set_low_priority(self, low: bool) -> None:  # noqa: B027
        """Sets the runner's share of the CPU, for back ends where a child's nice value cannot."""

    @abstractmethod
    def read_stderr(self) -> str:
        """Returns what the runner wrote to its stderr."""

    @abstractmethod
    def close(self) -> None:
        """Ends the runner, whatever state it is in."""
