"""The sandbox and the caches that grading a program needs."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from kavra_sandbox import Job, Outcome, Sandbox, Status

T = TypeVar("T")
MAX_CACHED = 64
SHORT_TIMEOUT_SHARE = 1 / 8
MIN_SHORT_TIMEOUT = 0.25


class ShortTimeoutExpired(Exception):
    """A run exceeded the short timeout. It may still pass within its real time limit."""


class Store(Protocol):
    """A lasting cache of what a question's solution and known mistakes give."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, data: str) -> None: ...


class GradingContext:
    """One sandbox, with an in-memory cache of the questions that were recently graded on it."""

    def __init__(self, sandbox: Sandbox, store: Store | None = None) -> None:
        self.sandbox = sandbox
        self.store = store
        self.short_timeout = False
        self._recent: OrderedDict[str, Any] = OrderedDict()

    def run_answer(self, job: Job) -> Outcome:
        """Runs a learner's program. With `short_timeout` set, it may raise ShortTimeoutExpired."""
        return self.run_answer_sharing(job, ())[0]

    def run_answer_sharing(self, first: Job, later: Sequence[Job]) -> list[Outcome]:
        """Like `run_answer`, and adds the outcomes of the `later` jobs that shared the child."""
        seconds = max(first.limits.seconds * SHORT_TIMEOUT_SHARE, MIN_SHORT_TIMEOUT)
        if not self.short_timeout or seconds >= first.limits.seconds:
            return self.sandbox.run_sharing(first, later)
        limits = replace(first.limits, seconds=seconds)
        first, *later = (replace(job, limits=limits) for job in (first, *later))
        outcomes = self.sandbox.run_sharing(first, later)
        if outcomes[0].status is Status.TIMEOUT:
            raise ShortTimeoutExpired
        return outcomes

    def cached(self, key: str, make: Callable[[], T]) -> T:
        value: T = self._recent.pop(key) if key in self._recent else make()
        self._recent[key] = value
        if len(self._recent) > MAX_CACHED:
            self._recent.popitem(last=False)
        return value
