"""The Sandbox class, which starts a runner on demand, tests it, and replaces it if it breaks."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Self

from . import connection
from .job import Cancelled, Job, Outcome, SandboxError
from .runner import frames
from .runner.protocol import CANCELLED, STARVED, WALL_FACTOR
from .self_test import self_test
from .series import run_series
from .wire import Request, read_outcomes

BACKENDS = ("local", "docker")
START_SECONDS = 60
# How long a run may wait for a core on a busy machine, at its first try and at its second.
BUSY_WAIT_SECONDS = (8, 60)
GRACE_SECONDS = 4
CANCEL_CHECK_SECONDS = 0.1


class Sandbox:
    """Runs one job at a time. `backend` defaults to KAVRA_SANDBOX, then to what fits the system."""

    def __init__(self, backend: str | None = None) -> None:
        default = "local" if sys.platform == "linux" else "docker"
        self.backend = backend or os.environ.get("KAVRA_SANDBOX") or default
        if self.backend not in BACKENDS:
            raise SandboxError(f"KAVRA_SANDBOX is {self.backend!r}; it must be local or docker.")
        self.file_guard = ""
        """How file access is restricted, "Landlock" or "chroot". Set when the runner starts."""
        self._connection: connection.Connection | None = None
        self._lock = threading.RLock()
        self._interrupted = self._low_priority = False
        self._should_cancel: Callable[[], bool] | None = None

    def start(self) -> None:
        """Starts the runner now rather than at the first job."""
        with self._lock:
            self._connection = self._connection or self._connect()

    def run(self, job: Job) -> Outcome:
        """Runs the job in a fresh child process."""
        return self.run_sharing(job, ())[0]

    def run_sharing(self, first: Job, later: Sequence[Job]) -> list[Outcome]:
        """Runs `first`, and then as many `later` jobs as can share its child process.

        Returns the outcomes of the jobs that ran. Jobs share a child only while they are
        stateless, raise nothing at top level, and stay far from their limits. `first` has ended
        before any other job reaches the child.
        """
        if any(job.limits != first.limits for job in later):
            raise ValueError("jobs that share a child must have the same limits")
        return read_outcomes(self._request(Request.of(first, later)), [first, *later])

    def run_series(self, programs: Sequence[str], jobs: Sequence[Job]) -> list[list[Outcome]]:
        """Runs each program on each job, in place of the job's own program.

        Returns a list of outcomes for each program, which ends at the first limit that it hits.
        The runs share children, so they can read and forge each other's results.
        Use it only for programs that come from whoever wrote the jobs.
        """
        return run_series(programs, jobs, self._request, self.run)

    @contextmanager
    def preemptible(
        self, should_cancel: Callable[[], bool], *, low_priority: bool = False
    ) -> Iterator[None]:
        """Calls `should_cancel` ten times a second while a job runs inside the block.

        When it returns True, the job's child is killed and the job raises Cancelled.
        With `low_priority`, jobs leave most of a busy machine's CPU to other work. A job that gets
        too little that way is run again at normal priority.
        """
        self._should_cancel, self._low_priority = should_cancel, low_priority
        try:
            yield
        finally:
            self._should_cancel, self._low_priority = None, False

    def interrupt(self) -> None:
        """Makes the running job, and every later one, raise SandboxError. Any thread may call."""
        self._interrupted = True
        if running := self._connection:
            running.interrupt()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                closing, self._connection = self._connection, None
                closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, request: Request) -> list[bytes]:
        with self._lock:
            try:
                return self._request_once(request)
            except _RunnerLost:
                # A job has no effects, so it is safe to repeat on a new runner.
                return self._request_once(request)

    def _request_once(self, request: Request) -> list[bytes]:
        if not self._interrupted:
            self.start()
        # Checked again, since an interrupt may have come during the start.
        if self._interrupted or not self._connection:
            raise SandboxError("it was told to stop")
        try:
            return _exchange(self._connection, request, self._should_cancel, self._low_priority)
        except (_Overloaded, Cancelled):
            raise
        except BaseException as error:
            # Its answer may still be on the way, and must not be taken for the next job's.
            self.close()
            if isinstance(error, SandboxError):
                raise _RunnerLost(str(error)) from error
            raise

    def _connect(self) -> connection.Connection:
        opened: connection.Connection = import_module(
            f".backends.{self.backend}", __package__
        ).connect()
        try:
            startup = {"sources": connection.runner_sources(), "settings": opened.settings}
            opened.send(frames.pack([json.dumps(startup).encode()]))
            self.file_guard = opened.receive(START_SECONDS)[0].decode()
            self_test(lambda job: _run_on(opened, job))
        except BaseException as error:
            opened.close()
            if isinstance(error, SandboxError):
                message = f"The {self.backend} sandbox did not start: {error}\n{opened.advice}"
                raise SandboxError(message) from None
            raise
        return opened


class _RunnerLost(SandboxError):
    """A runner that had started stopped answering."""


class _Overloaded(SandboxError):
    """The runner works, but the machine is too busy to give the program its CPU time."""


def _exchange(
    runner: connection.Connection,
    request: Request,
    should_cancel: Callable[[], bool] | None = None,
    low_priority: bool = False,
) -> list[bytes]:
    if request.files:
        runner.files.provide(request.files)
    for wait in BUSY_WAIT_SECONDS:
        timeout = request.seconds * WALL_FACTOR + wait
        runner.set_low_priority(low_priority)
        runner.send(frames.pack(request.frame(timeout, low_priority=low_priority)))
        deadline = time.monotonic() + timeout + GRACE_SECONDS
        while should_cancel and time.monotonic() < deadline:
            if runner.has_reply(CANCEL_CHECK_SECONDS):
                break
            if should_cancel():
                runner.send(frames.pack([]))
        frame = runner.receive(max(deadline - time.monotonic(), GRACE_SECONDS))
        if (limit := json.loads(frame[0])["limit"]) == CANCELLED:
            raise Cancelled("the run was cancelled")
        if limit != STARVED:
            return frame
        low_priority = False
    raise _Overloaded("the machine is too busy to give a program its CPU time")


def _run_on(runner: connection.Connection, job: Job) -> Outcome:
    return read_outcomes(_exchange(runner, Request.of(job)), [job])[0]
