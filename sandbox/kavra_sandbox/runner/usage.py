"""Measures a child's CPU time, sleep and page tables from outside it."""

import os
import re
import time

STATE = re.compile(rb"\nState:\s+(\w)")
PAGE_TABLES = re.compile(rb"\nVmPTE:\s+(\d+)")
# The largest memory limit needs a quarter of this. Only scattered pages need more.
MAX_PAGE_TABLE_KB = 8 * 1024
MAX_SAMPLE_SECONDS = 0.05


def sample_interval() -> float:
    """Returns 5 to 15 ms at random, so that a program cannot be awake for every sample."""
    return 0.005 + os.urandom(1)[0] / 25_600


class Usage:
    """The CPU time and the sleep of one run. Any other time was spent waiting for a core."""

    def __init__(self, pid: int, status: int) -> None:
        """`status` is an open descriptor of the child's /proc/PID/status."""
        # The id of another process's CPU clock, as clock_getcpuclockid makes it.
        self._clock = (~pid << 3) | 2
        self._status = status
        self._cpu_before = time.clock_gettime(self._clock)
        self._sampled_at, self._cpu_sampled = time.monotonic(), 0.0
        self.slept = 0.0
        self.too_many_page_tables = False

    def cpu_seconds(self) -> float:
        return time.clock_gettime(self._clock) - self._cpu_before

    def sample(self, *, blocked_on_pipe: bool) -> None:
        status, now, cpu = os.pread(self._status, 8192, 0), time.monotonic(), self.cpu_seconds()
        if (state := STATE.search(status)) and state[1] == b"S" and not blocked_on_pipe:
            # If the child has run meanwhile, a late sample says little about the time before it.
            passed = now - self._sampled_at
            self.slept += passed if cpu == self._cpu_sampled else min(passed, MAX_SAMPLE_SECONDS)
        self._sampled_at, self._cpu_sampled = now, cpu
        if tables := PAGE_TABLES.search(status):
            self.too_many_page_tables = int(tables[1]) > MAX_PAGE_TABLE_KB
