"""Several benches side by side, for checking many exercises."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import LifoQueue
from typing import Any

from .context import GradingContext

Work = Callable[[GradingContext], Any]
# Takes work on, and gives what waits for its result.
Start = Callable[[Work], Callable[[], Any]]


@contextmanager
def side_by_side(contexts: Sequence[GradingContext]) -> Iterator[Start]:
    if len(contexts) == 1:
        # In the caller's thread, to which the bench's store may be tied.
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
