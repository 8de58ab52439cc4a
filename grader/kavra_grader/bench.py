"""What grading a program needs besides the answer."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from kavra_sandbox import Job, Outcome, Sandbox, Status

T = TypeVar("T")
REMEMBERED = 64
HASTY_SHARE = 1 / 8
HASTY_LEAST_SECONDS = 0.25


class RunsLong(Exception):
    """A run needs more time than haste allows. That says nothing of the verdict."""


class Store(Protocol):
    """Keeps what was worked out for a question, so that it is worked out only once."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, data: str) -> None: ...


class Bench:
    """One sandbox, and the questions that were lately graded on it."""

    def __init__(self, sandbox: Sandbox, store: Store | None = None) -> None:
        self.sandbox = sandbox
        self.store = store
        self.in_haste = False
        self._recent: OrderedDict[str, Any] = OrderedDict()

    def run_answer(self, job: Job) -> Outcome:
        """In haste, raises RunsLong well before the job's own time limit."""
        seconds = max(job.limits.seconds * HASTY_SHARE, HASTY_LEAST_SECONDS)
        if not self.in_haste or seconds >= job.limits.seconds:
            return self.sandbox.run(job)
        outcome = self.sandbox.run(replace(job, limits=replace(job.limits, seconds=seconds)))
        if outcome.status is Status.TIMEOUT:
            raise RunsLong
        return outcome

    def remember(self, key: str, make: Callable[[], T]) -> T:
        value: T = self._recent.pop(key) if key in self._recent else make()
        self._recent[key] = value
        if len(self._recent) > REMEMBERED:
            self._recent.popitem(last=False)
        return value
