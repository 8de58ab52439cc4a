"""The zygote process, which keeps the libraries loaded and forks a child for each job.

It never reads a job, so no child inherits another's data.
"""

import ctypes
import gc
import mmap
import os
import socket
import struct
import sys
from pathlib import Path
from typing import Any, NoReturn

from . import child, kernel
from .file_status import FileStatus
from .heap import fill_holes
from .interpreter import prepare_interpreter
from .policy import Policy
from .readable import library_folders, readable_paths, source_times

SIGINFO_BYTES = 128
# The supervisor, and the child that waits for the next job.
OTHER_PROCESSES_MB = 15


def _load(libraries: list[str], packages: list[str]) -> set[Path]:
    if not libraries:
        return set()
    # Imported late, since each module in the zygote slows the forks of plain numpy exercises.
    from .preload import load_libraries

    return load_libraries(libraries, packages)


def _memory_mb(jail: str | None) -> int:
    """Returns about what the runner takes: this process, its chroot, and the other processes."""
    # The pages of the libraries' files are left out, since all runners share them.
    _, pages, of_files, *_ = map(int, Path("/proc/self/statm").read_text().split())
    resident = (pages - of_files) * mmap.PAGESIZE
    if jail:
        disk = os.statvfs(jail)
        resident += (disk.f_blocks - disk.f_bfree) * disk.f_frsize
    return (resident >> 20) + OTHER_PROCESSES_MB


def main(
    supervisor: socket.socket, statuses: socket.socket, jail: str | None, settings: dict[str, Any]
) -> NoReturn:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1):
        os.dup2(nothing, descriptor)
    try:
        readable = readable_paths(_load(settings["libraries"], settings["packages"]))
        policy = Policy(readable, library_folders(), jail)
        status = FileStatus(source_times(readable))
    except (OSError, ImportError) as error:
        sys.exit(str(error))
    prepare_interpreter()
    kernel.hide_memory()
    supervisor.send(f"{policy.file_guard} {_memory_mb(jail)}".encode())

    # A program chooses its exit status, so that is kept on a page which no child inherits.
    ending = mmap.mmap(-1, mmap.PAGESIZE, flags=mmap.MAP_PRIVATE)
    ending.madvise(mmap.MADV_DONTFORK)
    address = ctypes.addressof(ctypes.c_char.from_buffer(ending))

    # Frozen objects are left alone by the collector, so children copy fewer pages.
    gc.collect()
    gc.freeze()
    fill_holes()
    size = int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
    zygote, ended = os.getpid(), 0
    while True:
        message, pipes, _, _ = socket.recv_fds(supervisor, 4, 5)
        if not message:
            os._exit(0)
        # os.fork would run hooks that only threads need, and that reseed `random`.
        if not (pid := kernel.call("fork")):
            child.main(pipes, statuses, policy, status, zygote, size)
        for pipe in pipes:
            os.close(pipe)
        supervisor.send(struct.pack("i", pid))
        if ended:
            kernel.call("waitpid", ended, 0, 0)
        (ended,) = struct.unpack("i", message)
        if ended:
            kernel.call("waitid", os.P_PID, ended, address, os.WEXITED | os.WNOWAIT)
            supervisor.send(memoryview(ending)[:SIGINFO_BYTES])
