"""One slot: a warm runner that is started on demand, tested, and replaced when it breaks."""

import json
import os
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import Self

from . import link
from .job import Job, Outcome, SandboxError
from .runner import frames
from .runner.protocol import STARVED, WALL_FACTOR
from .self_test import self_test
from .series import run_series
from .wire import Request, read_outcomes

BACKENDS = ("local", "docker")
START_SECONDS = 60
# How long a run may wait for the machine, at its first try and at its second.
PATIENCE_SECONDS = (8, 60)
GRACE_SECONDS = 4


class Sandbox:
    """Runs one job at a time. `backend` defaults to KAVRA_SANDBOX, then to what fits the system."""

    def __init__(self, backend: str | None = None) -> None:
        default = "local" if sys.platform == "linux" else "docker"
        self.backend = backend or os.environ.get("KAVRA_SANDBOX") or default
        if self.backend not in BACKENDS:
            raise SandboxError(f"KAVRA_SANDBOX is {self.backend!r}; it must be local or docker.")
        self.file_guard = ""
        """What keeps programs from other files, once the runner has started."""
        self._link: link.Link | None = None
        self._lock = threading.RLock()
        self._interrupted = False

    def start(self) -> None:
        """Starts the runner now rather than at the first job."""
        with self._lock:
            self._link = self._link or self._connect()

    def run(self, job: Job) -> Outcome:
        """In a child of its own."""
        return self.run_sharing(job, ())[0]

    def run_sharing(self, first: Job, later: Sequence[Job]) -> list[Outcome]:
        """The outcome of `first`, and those of as many `later` jobs as could share its child.

        Jobs share only while they are stateless, raise nothing at top level, and stay far from
        their limits. `first` has ended before any other reaches the child.
        """
        if any(job.limits != first.limits for job in later):
            raise ValueError("jobs that share a child must have the same limits")
        return read_outcomes(self._ask(Request.of(first, later)), [first, *later])

    def run_series(self, programs: Sequence[str], jobs: Sequence[Job]) -> list[list[Outcome]]:
        """For each program, its outcome in place of each job's own, up to the first limit it hits.

        The runs share children, so they can read and forge each other's results.
        Use it only for programs that come from whoever wrote the jobs.
        """
        return run_series(programs, jobs, self._ask, self.run)

    def interrupt(self) -> None:
        """From any thread: the job that is running, and every later one, raises SandboxError."""
        self._interrupted = True
        if running := self._link:
            running.interrupt()

    def close(self) -> None:
        with self._lock:
            if self._link:
                closing, self._link = self._link, None
                closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, request: Request) -> list[bytes]:
        with self._lock:
            try:
                return self._ask_once(request)
            except _Lost:
                # A job has no effects, so it is safe to repeat on a new runner.
                return self._ask_once(request)

    def _ask_once(self, request: Request) -> list[bytes]:
        if not self._interrupted:
            self.start()
        # Asked again, since a start takes a while.
        if self._interrupted or not self._link:
            raise SandboxError("it was told to stop")
        try:
            return _exchange(self._link, request)
        except _Overloaded:
            raise
        except BaseException as error:
            # Its answer may still be on the way, and must not be taken for the next job's.
            self.close()
            if isinstance(error, SandboxError):
                raise _Lost(str(error)) from error
            raise

    def _connect(self) -> link.Link:
        opened: link.Link = import_module(f".backends.{self.backend}", __package__).connect()
        try:
            greeting = {"sources": link.runner_sources(), "settings": opened.settings}
            opened.send(frames.pack([json.dumps(greeting).encode()]))
            self.file_guard = opened.receive(START_SECONDS)[0].decode()
            self_test(lambda job: _run_on(opened, job))
        except BaseException as error:
            opened.close()
            if isinstance(error, SandboxError):
                message = f"The {self.backend} sandbox did not start: {error}\n{opened.advice}"
                raise SandboxError(message) from None
            raise
        return opened


class _Lost(SandboxError):
    """A runner that had started stopped answering."""


class _Overloaded(SandboxError):
    """The runner works, but the machine has no time for its program."""


def _exchange(runner: link.Link, request: Request) -> list[bytes]:
    for patience in PATIENCE_SECONDS:
        clock = request.seconds * WALL_FACTOR + patience
        runner.send(frames.pack(request.frame(clock)))
        frame = runner.receive(clock + GRACE_SECONDS)
        if json.loads(frame[0])["limit"] != STARVED:
            return frame
    raise _Overloaded("the machine is too busy to give a program its CPU time")


def _run_on(runner: link.Link, job: Job) -> Outcome:
    return read_outcomes(_exchange(runner, Request.of(job)), [job])[0]
