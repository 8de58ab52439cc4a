"""Spreads work over several grading contexts, to check many exercises at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import LifoQueue
from typing import Any

from .context import GradingContext

Work = Callable[[GradingContext], Any]
# Submits a piece of work, and returns a function that waits for its result.
Start = Callable[[Work], Callable[[], Any]]


@contextmanager
def context_pool(contexts: Sequence[GradingContext]) -> Iterator[Start]:
    if len(contexts) == 1:
        # Stays in the caller's thread, since the context's store may be tied to it.
        yield lambda work: partial(work, contexts[0])
        return
    # Last in, first out: a sandbox starts at its first job, so one that is not needed never does.
    free: LifoQueue[GradingContext] = LifoQueue()
    for context in reversed(contexts):
        free.put(context)

    def with_a_context(work: Work) -> Any:
        context = free.get()
        try:
            return work(context)
        finally:
            free.put(context)

    pool = ThreadPoolExecutor(len(contexts))
    try:
        yield lambda work: pool.submit(with_a_context, work).result
    finally:
        pool.shutdown(cancel_futures=True)
