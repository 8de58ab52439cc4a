"""Keeps a runner for each set of libraries that is in use, within a memory budget."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from .connection import Connection
from .job import SandboxError
from .libraries import estimated_memory_mb

logger = logging.getLogger(__name__)

Libraries = tuple[str, ...]

DEFAULT_BUDGET_MB = 512
IDLE_SECONDS = 600.0
# A runner that is over the budget by itself stays only for the next run of the same answer.
OVERSIZED_IDLE_SECONDS = 3.0
CHECK_SECONDS = 0.1
OVERSIZED = (
    "With %s a sandbox takes %d MB, and its share of KAVRA_LIBRARY_MB is %d MB. "
    "It will start again for each answer, which is slow."
)


@dataclass(eq=False)
class _Runner:
    libraries: Libraries
    memory_mb: int
    connection: Connection | None = None
    error: Exception | None = None
    ready: bool = False
    in_use: bool = False
    ended: bool = False
    used_at: float = field(default_factory=time.monotonic)


class LibraryRunners:
    """Each runner has a thread, which starts it, waits until it is not needed, and closes it."""

    def __init__(
        self,
        connect: Callable[[Libraries], Connection],
        start: Callable[[Connection], None],
        budget_mb: int,
    ) -> None:
        self._connect, self._start, self._budget_mb = connect, start, budget_mb
        self._changed = threading.Condition()
        self._runners: dict[Libraries, _Runner] = {}
        self._threads: list[threading.Thread] = []

    def memory_mb(self) -> dict[Libraries, int]:
        """Returns the memory of each runner that is ready."""
        with self._changed:
            return {key: each.memory_mb for key, each in self._runners.items() if each.ready}

    def warm(self, libraries: Libraries) -> bool:
        """Starts a runner in the background, unless another would have to make room for it.

        Returns False while another is starting, since many at once would take all the cores.
        """
        with self._changed:
            if runner := self._runners.get(libraries):
                runner.used_at = time.monotonic()
            elif not all(other.ready for other in self._runners.values()):
                return False
            elif self._total_mb() + estimated_memory_mb(libraries) <= self._budget_mb:
                self._add(libraries)
            return True

    @contextmanager
    def using(self, libraries: Libraries, check: Callable[[], None]) -> Iterator[Connection]:
        """Gives a started runner. While it starts, `check` is called often, and may raise."""
        with self._changed:
            runner = self._runners.get(libraries) or self._add(libraries)
            runner.in_use = True
            self._fit_budget()
        try:
            while not self._has_started(runner):
                check()
            if runner.error or not runner.connection:
                raise runner.error or SandboxError("it was told to stop")
            yield runner.connection
        finally:
            with self._changed:
                runner.in_use, runner.used_at = False, time.monotonic()
                self._changed.notify_all()

    def discard(self, libraries: Libraries) -> None:
        with self._changed:
            if runner := self._runners.get(libraries):
                self._end(runner)

    def discard_all(self) -> None:
        with self._changed:
            for runner in list(self._runners.values()):
                self._end(runner)

    def close(self) -> None:
        with self._changed:
            self.discard_all()
            threads, self._threads = self._threads, []
        for thread in threads:
            thread.join()

    def _has_started(self, runner: _Runner) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: runner.ready or runner.ended, CHECK_SECONDS)

    def _total_mb(self) -> int:
        return sum(runner.memory_mb for runner in self._runners.values())

    def _add(self, libraries: Libraries) -> _Runner:
        runner = self._runners[libraries] = _Runner(libraries, estimated_memory_mb(libraries))
        thread = threading.Thread(target=self._keep, args=[runner], daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()
        return runner

    def _fit_budget(self) -> None:
        idle = (runner for runner in self._runners.values() if not runner.in_use)
        for runner in sorted(idle, key=lambda runner: runner.used_at):
            if self._total_mb() > self._budget_mb:
                self._end(runner)

    def _end(self, runner: _Runner) -> None:
        if runner.ended:
            return
        runner.ended = True
        del self._runners[runner.libraries]
        if runner.connection:
            runner.connection.interrupt()
        self._changed.notify_all()

    def _keep(self, runner: _Runner) -> None:
        try:
            connection = self._connect(runner.libraries)
            with self._changed:
                runner.connection = connection
                if runner.ended:
                    return
            self._start(connection)
            with self._changed:
                runner.ready, runner.memory_mb = True, connection.memory_mb
                self._fit_budget()
                self._changed.notify_all()
                self._wait_until_idle(runner)
                self._end(runner)
        except Exception as error:
            runner.error = error
        finally:
            with self._changed:
                self._end(runner)
                # Its descriptor must stay open for as long as a job may use it.
                self._changed.wait_for(lambda: not runner.in_use)
            if runner.connection:
                runner.connection.close()

    def _wait_until_idle(self, runner: _Runner) -> None:
        seconds = IDLE_SECONDS
        if runner.memory_mb > self._budget_mb:
            seconds = OVERSIZED_IDLE_SECONDS
            logger.warning(
                OVERSIZED, ", ".join(runner.libraries), runner.memory_mb, self._budget_mb
            )
        while not runner.ended:
            left = seconds if runner.in_use else runner.used_at + seconds - time.monotonic()
            if left <= 0:
                return
            self._changed.wait(left)
