"""The system calls that Python's standard library does not offer."""

import ctypes
import os
import signal

_libc = ctypes.CDLL(None, use_errno=True)
# Looked up once here, so that no child has to.
_NAMES = "fork prctl syscall capset setfsuid waitid waitpid sigaction faccessat"
_functions = {name: getattr(_libc, name) for name in _NAMES.split()}

# A child has /dev/null open under this descriptor, after its five pipes.
NULL_DEVICE = 5

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38


def call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = _functions[function](*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def hide_memory() -> None:
    """Stops other processes of this user from reading this one, through /proc or a core dump."""
    prctl(PR_SET_DUMPABLE, 0)


def die_with(parent: int) -> None:
    """Has the kernel kill this process when its parent ends."""
    prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def close_from(first: int) -> None:
    """Closes all descriptors from `first` up. conda's os.closerange would try each in turn."""
    close_range, last = 436, 2**31 - 1
    try:
        call("syscall", close_range, first, last, 0)
    except OSError:
        os.closerange(first, last)
