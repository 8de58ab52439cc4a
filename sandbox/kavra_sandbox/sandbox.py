"""The Sandbox class, which starts a runner on demand, tests it, and replaces it if it breaks."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from types import ModuleType
from typing import Self

from . import connection
from .job import Cancelled, Job, LibraryMissing, Outcome, SandboxError
from .libraries import how_to_add, packages_of, with_dependencies
from .library_runners import DEFAULT_BUDGET_MB, Libraries, LibraryRunners
from .runner import frames
from .runner.protocol import CANCELLED, STARVED, WALL_FACTOR
from .self_test import self_test
from .series import run_series, run_trials
from .wire import Request, read_outcomes

BACKENDS = ("local", "docker")
START_SECONDS = 60
LIBRARY_START_SECONDS = 180
# How long a run may wait for a core on a busy machine, at its first try and at its second.
BUSY_WAIT_SECONDS = (8, 60)
GRACE_SECONDS = 4
CANCEL_CHECK_SECONDS = 0.1


class Sandbox:
    """Runs one job at a time. `backend` defaults to KAVRA_SANDBOX, then to what fits the system.

    The runners that have libraries loaded may together take `library_mb` of memory.
    """

    def __init__(self, backend: str | None = None, *, library_mb: int = DEFAULT_BUDGET_MB) -> None:
        default = "local" if sys.platform == "linux" else "docker"
        self.backend = backend or os.environ.get("KAVRA_SANDBOX") or default
        if self.backend not in BACKENDS:
            raise SandboxError(f"KAVRA_SANDBOX is {self.backend!r}; it must be local or docker.")
        self.file_guard = ""
        """How file access is restricted, "Landlock" or "chroot". Set when the runner starts."""
        self._connection: connection.Connection | None = None
        self._library_runners = LibraryRunners(self._connect, self._start, library_mb)
        self._lock = threading.RLock()
        self._interrupted = self._low_priority = False
        self._should_cancel: Callable[[], bool] | None = None
        self._cancel_seconds = CANCEL_CHECK_SECONDS

    def start(self) -> None:
        """Starts the runner now rather than at the first job."""
        with self._lock:
            self._plain_runner()

    def warm(self, libraries: Iterable[str]) -> bool:
        """Starts loading these libraries in the background, if the budget has room for them.

        Returns False, and does nothing, while other libraries are loading.
        """
        wanted = with_dependencies(libraries)
        return not wanted or self._interrupted or self._library_runners.warm(wanted)

    def warm_libraries(self) -> dict[Libraries, int]:
        """Returns each set of libraries that is loaded, with its runner's memory in MB."""
        return self._library_runners.memory_mb()

    def installed_libraries(self) -> Libraries:
        installed: Libraries = self._backend_module().installed_libraries()
        return installed

    def add_torch(self, index: str) -> None:
        """Installs torch from this package index, for every sandbox of this back end."""
        self._backend_module().add_torch(index)

    def require(self, libraries: Iterable[str]) -> None:
        """Raises LibraryMissing unless all of these libraries are installed."""
        wanted = with_dependencies(libraries)
        if missing := wanted and sorted(set(wanted) - set(self.installed_libraries())):
            raise LibraryMissing(how_to_add(missing))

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

    def run_trials(
        self, programs: Sequence[str], jobs: Sequence[Job], *, each: float, total: float
    ) -> list[list[Outcome]]:
        """Runs the first programs on every job, in one child, for about `total` seconds of CPU.

        Returns the outcomes of those that ran, which may be none. A run that takes longer than
        `each` raises TRIAL_TIMEOUT. Errors have no message, and equal outcomes are one object.
        The jobs must have the same modules and files. The programs can forge each other's
        results, so confirm with `run` whatever matters.
        """
        return run_trials(programs, jobs, self._request, each, total)

    @contextmanager
    def preemptible(
        self,
        should_cancel: Callable[[], bool],
        *,
        low_priority: bool = False,
        every: float = CANCEL_CHECK_SECONDS,
    ) -> Iterator[None]:
        """Calls `should_cancel` each `every` seconds while a job runs inside the block.

        When it returns True, the job's child is killed and the job raises Cancelled.
        With `low_priority`, jobs leave most of a busy machine's CPU to other work. A job that gets
        too little that way is run again at normal priority.
        """
        self._should_cancel, self._low_priority = should_cancel, low_priority
        self._cancel_seconds = every
        try:
            yield
        finally:
            self._should_cancel, self._low_priority = None, False

    def check_cancel(self) -> None:
        """Raises Cancelled if the caller of `preemptible` wants the work to end now."""
        self._check_interrupt()
        if self._should_cancel and self._should_cancel():
            raise Cancelled("the run was cancelled")

    def interrupt(self) -> None:
        """Makes the running job, and every later one, raise SandboxError. Any thread may call."""
        self._interrupted = True
        if running := self._connection:
            running.interrupt()
        self._library_runners.discard_all()

    def close(self) -> None:
        with self._lock:
            self._discard(())
            self._library_runners.close()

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
        self._check_interrupt()
        with self._runner_with(request.libraries) as runner:
            # Checked again, since an interrupt may have come during the start.
            self._check_interrupt()
            try:
                watch = (self._should_cancel, self._cancel_seconds, self._low_priority)
                return _exchange(runner, request, *watch)
            except (_Overloaded, Cancelled):
                raise
            except BaseException as error:
                # Its answer may still be on the way, and must not be taken for the next job's.
                self._discard(request.libraries)
                if isinstance(error, SandboxError):
                    raise _RunnerLost(str(error)) from error
                raise

    def _check_interrupt(self) -> None:
        if self._interrupted:
            raise SandboxError("it was told to stop")

    def _runner_with(self, libraries: Libraries) -> AbstractContextManager[connection.Connection]:
        if libraries:
            return self._library_runners.using(libraries, self.check_cancel)
        return nullcontext(self._plain_runner())

    def _plain_runner(self) -> connection.Connection:
        if not self._connection:
            opened = self._connect(())
            try:
                self._start(opened)
            except BaseException:
                opened.close()
                raise
            self._connection = opened
        return self._connection

    def _discard(self, libraries: Libraries) -> None:
        if libraries:
            self._library_runners.discard(libraries)
        elif self._connection:
            closing, self._connection = self._connection, None
            closing.close()

    def _backend_module(self) -> ModuleType:
        return import_module(f".backends.{self.backend}", __package__)

    def _connect(self, libraries: Libraries) -> connection.Connection:
        self.require(libraries)
        opened: connection.Connection = self._backend_module().connect(libraries)
        return opened

    def _start(self, opened: connection.Connection) -> None:
        libraries = opened.libraries
        settings = opened.settings | {"libraries": libraries, "packages": packages_of(libraries)}
        startup = {"sources": connection.runner_sources(), "settings": settings}
        try:
            opened.send(frames.pack([json.dumps(startup).encode()]))
            greeting = opened.receive(LIBRARY_START_SECONDS if libraries else START_SECONDS)
            self.file_guard, memory_mb = greeting[0].decode().split()
            opened.memory_mb = int(memory_mb)
            self_test(lambda job: _run_on(opened, job))
        except SandboxError as error:
            which = f" with {', '.join(libraries)}" if libraries else ""
            message = f"The {self.backend} sandbox{which} did not start: {error}\n{opened.advice}"
            raise SandboxError(message) from None


class _RunnerLost(SandboxError):
    """A runner that had started stopped answering."""


class _Overloaded(SandboxError):
    """The runner works, but the machine is too busy to give the program its CPU time."""


def _exchange(
    runner: connection.Connection,
    request: Request,
    should_cancel: Callable[[], bool] | None = None,
    cancel_seconds: float = CANCEL_CHECK_SECONDS,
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
            if runner.has_reply(cancel_seconds):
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
