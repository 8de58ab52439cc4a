"""Everything that a child may do. This file can be reviewed alone."""

import ctypes
import errno
import fcntl
import mmap
import os
import resource
import signal
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from . import kernel
from .forked import run_forked

CHILD_UID = 60000

# Nothing here may show what another run has read. That rules out mincore, cachestat, preadv2 and
# getrusage, which tell what is cached, and readlink, which shows a counter that lookups advance.
ALLOWED = """
    read readv pread64 write writev close dup dup2 dup3 getdents64 getcwd
    access faccessat faccessat2 brk munmap mremap mprotect
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    gettimeofday time times nanosleep pause select pselect6 poll ppoll
    getpid getppid gettid getuid geteuid getgid getegid getrandom uname exit exit_group
"""
# These return access times, so they never reach the kernel: file_status.py emulates them.
TRAPPED = ("stat", "lstat", "fstat", "newfstatat")
CLOCK_CALLS = ("clock_gettime", "clock_getres", "clock_nanosleep")
# Only clock ids below this are allowed. Other processes' CPU clocks have higher ones.
CLOCKS = 16
FUTEX_PRIVATE = 128
WRITING = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_PATH | (os.O_TMPFILE & ~os.O_DIRECTORY)
FCNTL_COMMANDS = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC)
SHARED_MEMORY = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
ADVICE = (mmap.MADV_DONTNEED, mmap.MADV_HUGEPAGE)
# The filter is compiled once; each child writes its own pid over this number.
OWN_PID = 0x7E57AB1E

RESOURCE_LIMITS = {
    resource.RLIMIT_FSIZE: 0,
    resource.RLIMIT_NPROC: 0,
    resource.RLIMIT_NOFILE: 64,
    # Only a backstop: the supervisor enforces the job's own limit.
    resource.RLIMIT_CPU: 60,
}

LANDLOCK_CREATE, LANDLOCK_ADD, LANDLOCK_RESTRICT = 444, 445, 446
READ_FILE, READ_DIR = 1 << 2, 1 << 3
# How many kinds of file access each version of Landlock knows; later ones know at least the last.
ACCESS_KINDS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}


def _system_call_filter() -> bytes:
    """Compiles the seccomp filter. It runs in a fork, so the zygote never loads pyseccomp."""
    import pyseccomp
    from pyseccomp import EQ, LT, MASKED_EQ, Arg

    rules: list[tuple[str, list[Arg]]] = [(name, []) for name in ALLOWED.split()]
    rules += [
        ("open", [Arg(1, MASKED_EQ, WRITING, 0)]),
        ("openat", [Arg(2, MASKED_EQ, WRITING, 0)]),
        ("mmap", [Arg(3, MASKED_EQ, mmap.MAP_SHARED, 0)]),
        ("mmap", [Arg(3, MASKED_EQ, SHARED_MEMORY, mmap.MAP_SHARED)]),
        # Where a file's holes are can depend on what is cached.
        ("lseek", [Arg(2, LT, os.SEEK_DATA)]),
        # Two runs that map one file could wake each other through a shared futex.
        ("futex", [Arg(1, MASKED_EQ, FUTEX_PRIVATE, FUTEX_PRIVATE)]),
        *[(name, [Arg(0, LT, CLOCKS)]) for name in CLOCK_CALLS],
        ("sched_getaffinity", [Arg(0, EQ, 0)]),
        ("prlimit64", [Arg(0, EQ, 0), Arg(2, EQ, 0)]),
        ("prlimit64", [Arg(0, EQ, 0), Arg(1, EQ, resource.RLIMIT_AS)]),
        # Without SIGKILL and SIGTERM, so that a death by either is known to come from outside.
        ("kill", [Arg(0, EQ, OWN_PID), Arg(1, LT, signal.SIGKILL)]),
        ("tgkill", [Arg(0, EQ, OWN_PID), Arg(2, LT, signal.SIGKILL)]),
        *[("fcntl", [Arg(1, EQ, command)]) for command in FCNTL_COMMANDS],
        *[("madvise", [Arg(2, EQ, advice)]) for advice in ADVICE],
    ]
    # libseccomp adds the check of the architecture, and skips calls that this one lacks.
    allow_list = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    allow_list.set_attr(pyseccomp.Attr.ACT_BADARCH, pyseccomp.KILL_PROCESS)
    # A binary tree installs faster, as the kernel tries it on every call. libseccomp 2.4 has none.
    with suppress(OSError):
        allow_list.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, 2)
    for name, conditions in rules:
        allow_list.add_rule(pyseccomp.ALLOW, name, *conditions)
    for name in TRAPPED:
        allow_list.add_rule(pyseccomp.TRAP, name)
    for mode in (os.O_WRONLY, os.O_RDWR):
        for name, flags in (("open", 1), ("openat", 2)):
            allow_list.add_rule(pyseccomp.TRAP, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    # All of a shared mapping is kept for as long as one page is mapped, which no limit counts.
    shared = Arg(3, MASKED_EQ, SHARED_MEMORY, SHARED_MEMORY)
    allow_list.add_rule(pyseccomp.ERRNO(errno.ENOMEM), "mmap", shared)
    # Yielding succeeds and does nothing. Time given away would look like a busy machine.
    allow_list.add_rule(pyseccomp.ERRNO(0), "sched_yield")
    # statx looks missing, as on an old kernel, so that the C library falls back on `stat`.
    allow_list.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "statx")
    # The filter fits in a pipe's buffer. conda's Pythons have no os.memfd_create.
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as file:
        allow_list.export_bpf(file)
    with os.fdopen(reader, "rb") as file:
        return file.read()


def _file_rules(readable: Iterable[Path], listable: Iterable[Path]) -> int | None:
    """Returns the descriptor of a Landlock ruleset, or None if the kernel has no Landlock."""
    try:
        version = kernel.call("syscall", LANDLOCK_CREATE, 0, 0, 1)
    except OSError:
        return None
    handled = struct.pack("Q", (1 << ACCESS_KINDS[min(version, 5)]) - 1)
    ruleset = kernel.call("syscall", LANDLOCK_CREATE, handled, len(handled), 0)
    grants = [(path, READ_FILE | (READ_DIR if path.is_dir() else 0)) for path in readable]
    for path, access in grants + [(path, READ_DIR) for path in listable]:
        target = os.open(path, os.O_PATH)
        kernel.call("syscall", LANDLOCK_ADD, ruleset, 1, struct.pack("=Qi", access, target), 0)
        os.close(target)
    return ruleset


def _fill_jail(jail: str, readable: Iterable[Path], listable: Iterable[Path]) -> bytes:
    # Read before the import, which loads libraries that must stay out of the zygote.
    loaded = Path("/proc/self/maps").read_text()
    from .jail import fill

    fill(Path(jail), readable, listable, loaded)
    return b""


def _hide_descriptors_from_root() -> None:
    """Stops one run from seeing in /proc/PID/fd which descriptors another has open.

    That folder belongs to a dumpable process's effective user, so this changes that user. Files
    are still opened as root, since Python may be in root's home.
    """
    os.setresuid(0, CHILD_UID, 0)
    kernel.call("setfsuid", 0)
    kernel.prctl(kernel.PR_SET_DUMPABLE, 1)


class Policy:
    """A child's restrictions, built once in the zygote. Only a container has a `jail` folder."""

    def __init__(
        self, readable: Iterable[Path], listable: Iterable[Path], jail: str | None
    ) -> None:
        self._jail = jail
        self._filter = run_forked(_system_call_filter)
        # The working folder holds the running job's files, and nothing else: see working_folder.py.
        self._ruleset = _file_rules([*readable, Path()], listable)
        self.file_guard = "chroot" if self._ruleset is None else "Landlock"
        if self._ruleset is None:
            if not jail:
                raise OSError("this kernel has no Landlock")
            # A working folder outside the chroot would be a way out of it.
            if not Path.cwd().is_relative_to(jail):
                raise OSError("the working folder is outside the chroot")
            run_forked(lambda: _fill_jail(jail, readable, listable))
        # At 0 the kernel still pipes a core to a crash reporter, and at 1 it does not.
        core = min(abs(resource.getrlimit(resource.RLIMIT_CORE)[1]), 1)
        self._limits = RESOURCE_LIMITS | {resource.RLIMIT_CORE: core}

    def drop_rights(self) -> None:
        if self._jail:
            if self._ruleset is None:
                os.chroot(self._jail)
            os.setgroups([])
            os.setresgid(CHILD_UID, CHILD_UID, CHILD_UID)
            os.setresuid(CHILD_UID, CHILD_UID, CHILD_UID)
            kernel.hide_memory()
        elif os.getuid() == 0:
            _hide_descriptors_from_root()
        kernel.call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        for kind, limit in self._limits.items():
            resource.setrlimit(kind, (limit, limit))

    def restrict_files(self) -> None:
        if self._ruleset is not None:
            kernel.call("syscall", LANDLOCK_RESTRICT, self._ruleset, 0)

    def restrict_system_calls(self) -> None:
        program = self._filter.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
        buffer = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(buffer))
        kernel.prctl(kernel.PR_SET_SECCOMP, 2, header)

    def limit_memory(self, size: int) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (size, size))
