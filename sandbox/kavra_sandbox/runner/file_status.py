"""Emulates `stat`, and opening a file for writing, inside the child.

Reading a file changes its access time, which could carry data from one run to the next. So the
policy turns each `stat` into SIGSYS. The handler here protects nothing: it keeps imports and
`dlopen` working. Opening for writing is trapped too, and works only for stdout, stderr and
/dev/null, which the child already has open.
"""

import ctypes
import errno
import os
import signal
import stat
import struct
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from . import kernel
from .forked import run_forked

AT_FDCWD = -100
SA_SIGINFO, SA_NODEFER = 4, 0x40000000
SI_SYSCALL_OFFSET = 24
SIGACTION = struct.Struct("P128xi12x")
HANDLER = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
WRITABLE = {b"/dev/stdout": 1, b"/dev/stderr": 2, b"/dev/null": kernel.NULL_DEVICE}


class Machine(NamedTuple):
    """The system call numbers and struct layouts of one CPU architecture."""

    calls: dict[int, str]
    arguments: tuple[int, ...]
    """The offsets in ucontext_t of the registers that hold the first three arguments."""
    result: int
    status: str
    """The format that packs an inode, a mode, a size and an mtime as `struct stat`."""


MACHINES = {
    "x86_64": Machine(
        {2: "open", 4: "stat", 5: "fstat", 6: "stat", 257: "openat", 262: "fstatat"},
        (104, 112, 136),
        144,
        "8xQ8xI20xq32xq48x",
    ),
    "aarch64": Machine(
        {56: "openat", 79: "fstatat", 80: "fstat"}, (184, 192, 200), 184, "8xQI28xq32xq32x"
    ),
}


def _kind_and_size(descriptor: int) -> tuple[int, int]:
    try:
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
    except OSError as error:
        if error.errno == errno.ESPIPE:
            return stat.S_IFIFO, 0
        raise
    if os.access(".", os.F_OK, dir_fd=descriptor):
        return stat.S_IFDIR | 0o555, 0
    size = os.lseek(descriptor, 0, os.SEEK_END)
    os.lseek(descriptor, position, os.SEEK_SET)
    return stat.S_IFREG | 0o444, size


def _shared_callbacks() -> bytes:
    """Returns the shared writable mappings that exist once a ctypes callback has been made.

    Under SELinux, libffi keeps callbacks in such memory. Each child then needs its own handler.
    """
    _kept = HANDLER(print)
    mappings = Path("/proc/self/maps").read_bytes().splitlines()
    return b"".join(line for line in mappings if line.split()[1] in (b"rw-s", b"rwxs"))


class FileStatus:
    """The SIGSYS handler. `modified` has the sources' mtimes, which validate their .pyc files."""

    def __init__(self, modified: Mapping[bytes, int]) -> None:
        if (name := os.uname().machine) not in MACHINES:
            raise OSError(f"it runs on x86-64 and Arm, not on {name}")
        self._machine = MACHINES[name]
        self._modified = modified
        # The dynamic loader treats two libraries with the same inode as one.
        self._inodes = count(1)
        self._handler: Any = None
        if not run_forked(_shared_callbacks):
            self.install()

    def install(self) -> None:
        """Installs the handler, unless this process has inherited it."""
        if self._handler:
            return
        self._handler = HANDLER(self._handle)
        address = ctypes.c_void_p.from_buffer(self._handler).value
        kernel.call("sigaction", signal.SIGSYS, SIGACTION.pack(address, SA_SIGINFO | SA_NODEFER), 0)

    def _stat_path(self, folder: int, path: bytes) -> tuple[int, int, int, int]:
        """Returns a path's inode, mode, size and mtime. Symbolic links are always followed."""
        kernel.call("faccessat", folder, path, os.F_OK, 0)
        mode, size = stat.S_IFREG, 0
        if os.access(path + b"/", os.F_OK, dir_fd=folder):
            mode = stat.S_IFDIR | 0o555
        else:
            with suppress(PermissionError):
                descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK, dir_fd=folder)
                try:
                    mode, size = _kind_and_size(descriptor)
                finally:
                    os.close(descriptor)
        return hash(os.path.normpath(path)) % 2**63, mode, size, self._modified.get(path, 0)

    def _fill(self, call: str, first: int, second: int, third: int) -> None:
        descriptor = ctypes.c_int(first).value
        if call == "stat":
            facts = self._stat_path(AT_FDCWD, ctypes.string_at(first))
        elif call == "fstatat" and second and (path := ctypes.string_at(second)):
            facts = self._stat_path(descriptor, path)
        elif descriptor == AT_FDCWD:
            raise OSError(errno.ENOENT, "an empty path")
        else:
            facts = (next(self._inodes), *_kind_and_size(descriptor), 0)
        status = struct.pack(self._machine.status, *facts)
        ctypes.memmove(third if call == "fstatat" else second, status, len(status))

    def _handle(self, _: int, details: int, context: int) -> None:
        machine = self._machine
        call = machine.calls[ctypes.c_int.from_address(details + SI_SYSCALL_OFFSET).value]
        arguments = [ctypes.c_ulong.from_address(context + at).value for at in machine.arguments]
        result = ctypes.c_long.from_address(context + machine.result)
        # The caller gets EPERM if anything else goes wrong here, such as too deep a recursion.
        result.value = -errno.EPERM
        try:
            if call not in ("open", "openat"):
                self._fill(call, *arguments)
                result.value = 0
            elif held := WRITABLE.get(ctypes.string_at(arguments[call == "openat"])):
                result.value = os.dup(held)
        except OSError as error:
            result.value = -(error.errno or errno.EPERM)
