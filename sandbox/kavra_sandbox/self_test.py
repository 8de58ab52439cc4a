"""Checks that a new runner can compute, and that its confinement works on this kernel."""

from collections.abc import Callable

from .job import Call, Job, Limits, Outcome, SandboxError, Status

PROBE = """
import os, socket
import numpy as np

def refused(attempt):
    try:
        attempt()
    except (PermissionError, FileNotFoundError, MemoryError):
        return True
    return False
"""

CHECKS = {
    "numpy computes": "float((np.eye(3) @ np.ones(3)).sum()) == 3",
    "modules load": "__import__('numpy.fft').fft.fft([1]).real.item() == 1",
    "sockets are refused": "refused(socket.socket)",
    "processes are refused": "refused(lambda: os.fork() or os._exit(0))",
    "writing is refused": "refused(lambda: os.open('/dev/zero', os.O_WRONLY))",
    "other files are out of reach": "refused(lambda: open('/proc/meminfo'))",
    "the runner is out of reach": "refused(lambda: open(f'/proc/{os.getppid()}/environ').read())",
    "access times are hidden": "os.stat(np.__file__).st_atime == 0",
    "memory is limited": "refused(lambda: np.empty(2**27, np.uint8))",
}


def self_test(run: Callable[[Job], Outcome]) -> None:
    calls = tuple(map(Call, CHECKS.values()))
    outcome = run(Job(PROBE, calls=calls, limits=Limits(seconds=10, memory_mb=64)))
    if outcome.status is not Status.OK:
        raise SandboxError(f"its self-test ended with {outcome.error or outcome.status}")
    failed = [name for name, call in zip(CHECKS, outcome.calls, strict=True) if not call.value]
    if failed:
        raise SandboxError(f"its self-test could not show that {', or that '.join(failed)}")
