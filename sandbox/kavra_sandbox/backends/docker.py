"""Starts the runner in its own container, which adds a second layer of isolation."""

import logging
import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import docker
from docker.errors import BuildError, DockerException, ImageNotFound
from docker.types import LogConfig

from ..connection import ENVIRONMENT, Connection, python_arguments
from ..file_cache import MAX_CACHE_BYTES
from ..job import SandboxError
from ..libraries import LIBRARIES
from ..recipes import TORCH, recipe_folder

logger = logging.getLogger(__name__)

LABEL = "kavra.sandbox"
DEFAULT_IMAGE = "kavra-sandbox:2"
JAIL = "/jail"
# The largest memory limit that a job may have, and room for the runner and its cached files.
MEMORY_BYTES = (1024 + 256) * 2**20 + MAX_CACHE_BYTES
PIDS = 16
# Docker's default weight for a container, and about a tenth of it.
CPU_SHARES, LOW_CPU_SHARES = 1024, 100
ATTACH_HEADER = struct.Struct(">BxxxI")
DESKTOP_ADVICE = {
    "darwin": "On macOS, programs run in Docker. Install and start Docker Desktop, switch on "
    "“Allow the default Docker socket to be used” in its advanced settings, and try again. "
    "Or run `docker compose up` in a clone of Kavra.",
    "win32": "On Windows, run `wsl --install`, then install and run Kavra inside WSL2. "
    "Or start Docker Desktop, and run `docker compose up` in a clone of Kavra.",
}

CONTAINER_OPTIONS: dict[str, Any] = {
    "network_mode": "none",
    "ipc_mode": "none",
    "read_only": True,
    "cap_drop": ["ALL"],
    # The runner needs these to give a child its own root folder and uid, and to kill it then.
    "cap_add": ["SYS_CHROOT", "SETUID", "SETGID", "KILL"],
    # It holds jobs' files, and the chroot where the kernel has no Landlock.
    "tmpfs": {JAIL: "exec,mode=711"},
    "security_opt": ["no-new-privileges"],
    "mem_limit": MEMORY_BYTES,
    "memswap_limit": MEMORY_BYTES,
    "pids_limit": PIDS,
    # The default driver keeps every byte of every run.
    "log_config": LogConfig(type="none"),
    # A proxy's address may hold a password.
    "use_config_proxy": False,
}


def image_name(*, torch: bool = False) -> str:
    return (os.environ.get("KAVRA_SANDBOX_IMAGE") or DEFAULT_IMAGE) + "-torch" * torch


def _image(client: docker.DockerClient) -> str:
    name = image_name()
    try:
        client.images.get(name)
    except ImageNotFound:
        logger.warning("Building the sandbox image %s. This happens once.", name)
        base = os.environ.get("KAVRA_PYTHON_IMAGE")
        arguments = {"PYTHON_IMAGE": base} if base else {}
        try:
            client.images.build(
                path=str(recipe_folder()), tag=name, buildargs=arguments, forcerm=True
            )
        except DockerException as error:
            raise SandboxError(
                f"The sandbox image {name} is missing, and building it failed: {error}\n"
                "Without a registry, run scripts/offline-images."
            ) from error
    return name


def _remove_abandoned(client: docker.DockerClient) -> None:
    """Removes containers whose worker died before starting them. Others remove themselves."""
    for entry in client.api.containers(all=True, filters={"label": LABEL, "status": "created"}):
        if entry["Created"] < time.time() - 60:
            with suppress(DockerException):
                client.api.remove_container(entry["Id"])


class DockerConnection(Connection):
    advice = "Check that the engine runs, that this user may use it, and that it has cgroups."

    def __init__(self, client: docker.DockerClient, libraries: tuple[str, ...]) -> None:
        # Three times, since their files are in memory too, and a chroot holds a copy of those.
        memory = MEMORY_BYTES + 3 * sum(LIBRARIES[name].memory_mb for name in libraries) * 2**20
        limits: dict[str, Any] = {"mem_limit": memory, "memswap_limit": memory} if libraries else {}
        self.settings = {
            "path": [],
            "files": f"{JAIL}/files",
            "container": {"jail": JAIL, "memory": memory, "pids": PIDS},
        }
        self._client = client
        self._wrapped = bytearray()
        self._stderr = b""
        self._low_priority = False
        # Made without `detach`, so that the runner gets EOF, and goes, when its worker dies.
        self._container = client.containers.create(
            image_name(torch=True) if "torch" in libraries else _image(client),
            entrypoint=["python3"],
            command=python_arguments(),
            environment=ENVIRONMENT,
            user="0",
            working_dir="/",
            labels={LABEL: str(os.getpid())},
            stdin_open=True,
            auto_remove=True,
            **CONTAINER_OPTIONS | limits,
        )
        try:
            streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
            attachment: Any = self._container.attach_socket(params=streams)
            self._attachment: Any = attachment
            super().__init__(getattr(attachment, "_sock", attachment), libraries)
            self._container.start()
        except BaseException:
            self._remove()
            raise

    def unwrap(self, chunk: bytes) -> bytes:
        self._wrapped += chunk
        stdout = b""
        while len(self._wrapped) >= ATTACH_HEADER.size:
            stream, size = ATTACH_HEADER.unpack_from(self._wrapped)
            end = ATTACH_HEADER.size + size
            if len(self._wrapped) < end:
                break
            if stream == 1:
                stdout += self._wrapped[ATTACH_HEADER.size : end]
            else:
                self._stderr = (self._stderr + self._wrapped[ATTACH_HEADER.size : end])[-4000:]
            del self._wrapped[:end]
        return stdout

    def set_low_priority(self, low: bool) -> None:
        if low == self._low_priority:
            return
        try:
            self._container.update(cpu_shares=LOW_CPU_SHARES if low else CPU_SHARES)
            self._low_priority = low
        except (DockerException, OSError) as error:
            # A host without the CPU controller cannot lower it, which is only slower under load.
            if not low:
                raise SandboxError(f"the container's priority stays low: {error}") from error

    def read_stderr(self) -> str:
        return self._stderr.decode(errors="replace").strip()

    def close(self) -> None:
        self._remove()
        # The HTTP response owns the socket, and complains if it is closed behind its back.
        getattr(self._attachment, "_response", self._attachment).close()
        self._stream.close()
        self._client.close()

    def _remove(self) -> None:
        with suppress(DockerException, OSError):
            self._container.remove(force=True)


@contextmanager
def _with_advice() -> Iterator[None]:
    try:
        yield
    except (DockerException, OSError) as error:
        advice = DESKTOP_ADVICE.get(sys.platform, DockerConnection.advice)
        message = f"The docker sandbox did not start: {error}\n{advice}"
        raise SandboxError(message) from error


def installed_libraries() -> tuple[str, ...]:
    with _with_advice(), closing(docker.from_env()) as client:
        has_torch = bool(client.images.list(image_name(torch=True)))
    return tuple(name for name in LIBRARIES if name != "torch" or has_torch)


def add_torch(index: str) -> None:
    with _with_advice(), closing(docker.from_env()) as client:
        arguments = {"SANDBOX_IMAGE": _image(client), "TORCH": TORCH, "TORCH_INDEX": index}
        try:
            client.images.build(
                path=str(recipe_folder()),
                dockerfile="torch.Dockerfile",
                tag=image_name(torch=True),
                buildargs=arguments,
                forcerm=True,
            )
        except BuildError as error:
            log = "".join(str(entry.get("stream", "")) for entry in error.build_log)
            raise SandboxError(f"Building the image with torch failed:\n{log[-2000:]}") from error


def connect(libraries: tuple[str, ...] = ()) -> Connection:
    with _with_advice():
        client = docker.from_env()
        _remove_abandoned(client)
        return DockerConnection(client, libraries)
