"""The zygote process, which keeps numpy loaded and forks a child for each job.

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
from typing import NoReturn

from . import child, kernel
from .file_status import FileStatus
from .heap import fill_holes
from .interpreter import prepare_interpreter
from .policy import Policy
from .readable import library_folders, readable_paths, source_times

SIGINFO_BYTES = 128


def main(supervisor: socket.socket, statuses: socket.socket, jail: str | None) -> NoReturn:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1):
        os.dup2(nothing, descriptor)
    try:
        readable = readable_paths()
        policy = Policy(readable, library_folders(), jail)
        status = FileStatus(source_times(readable))
    except OSError as error:
        sys.exit(str(error))
    prepare_interpreter()
    kernel.hide_memory()
    supervisor.send(policy.file_guard.encode())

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
