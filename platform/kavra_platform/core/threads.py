"""The thread pool in which Django answers requests.

Only a few requests work at once. One that sleeps until a verdict comes does not count among them.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import ContextVar
from typing import TypeVar

from . import pool

T = TypeVar("T")
MAX_WORKING = 8
MAX_WAITING = 40
# Threads compete for the GIL with the event loop, which stamps each answer's time. So only two
# requests start at once, and the next starts when one of them ends or has run for SLOW_SECONDS.
MAX_STARTING = 2
SLOW_SECONDS = 0.05

_executor = ThreadPoolExecutor(MAX_WORKING + MAX_WAITING, "request")
_working = asyncio.Semaphore(MAX_WORKING)
_starting = asyncio.Semaphore(MAX_STARTING)
_waiting = threading.BoundedSemaphore(MAX_WAITING)
# Moves the current request from working to waiting. Outside the server, there are no such limits.
_to_waiting: ContextVar[Callable[[], bool]] = ContextVar("to_waiting", default=lambda: True)


async def run(work: Callable[[], T]) -> T:
    """Runs `work` in a thread of the pool. Calls start in the order in which they were made."""
    loop = asyncio.get_running_loop()
    await _working.acquire()
    with ExitStack() as working, ExitStack() as waiting:
        working.callback(_working.release)
        await _starting.acquire()
        starting = working.enter_context(ExitStack())
        starting.callback(_starting.release)
        starting.callback(loop.call_later(SLOW_SECONDS, starting.close).cancel)

        def to_waiting() -> bool:
            if not _waiting.acquire(blocking=False):
                return False
            waiting.callback(_waiting.release)
            loop.call_soon_threadsafe(working.close)
            return True

        def in_thread() -> T:
            _to_waiting.set(to_waiting)
            return work()

        return await loop.run_in_executor(_executor, in_thread)


def begin_waiting() -> bool:
    """Lets another request work while this one sleeps. Do little work after calling it.

    Returns False if too many requests sleep already, and then this one must not.
    """
    if not _to_waiting.get()():
        return False
    pool.release()
    return True
