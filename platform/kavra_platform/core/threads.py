"""The threads in which Django answers requests. One that only waits gives its turn to the next."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import ContextVar
from typing import TypeVar

from . import pool

T = TypeVar("T")
WORKING = 8
WAITING = 40
# Threads compete for the interpreter with the event loop, which notes the time of each answer. So
# few start at once, and others join them only when they prove slow, as one that is blocked does.
STARTING = 2
SLOW_SECONDS = 0.05

_threads = ThreadPoolExecutor(WORKING + WAITING, "request")
_turns = asyncio.Semaphore(WORKING)
_starts = asyncio.Semaphore(STARTING)
_waiting_places = threading.BoundedSemaphore(WAITING)
# Outside the server there are no turns to give up.
_give_up_turn: ContextVar[Callable[[], bool]] = ContextVar("give_up_turn", default=lambda: True)


async def run(work: Callable[[], T]) -> T:
    """Runs it in a thread, in the order of the calls."""
    loop = asyncio.get_running_loop()
    await _turns.acquire()
    with ExitStack() as turn, ExitStack() as place:
        turn.callback(_turns.release)
        await _starts.acquire()
        start = turn.enter_context(ExitStack())
        start.callback(_starts.release)
        start.callback(loop.call_later(SLOW_SECONDS, start.close).cancel)

        def give_up_turn() -> bool:
            if not _waiting_places.acquire(blocking=False):
                return False
            place.callback(_waiting_places.release)
            loop.call_soon_threadsafe(turn.close)
            return True

        def in_thread() -> T:
            _give_up_turn.set(give_up_turn)
            return work()

        return await loop.run_in_executor(_threads, in_thread)


def begin_waiting() -> bool:
    """Call before a request sleeps, and do little afterwards. False if too many sleep already."""
    if not _give_up_turn.get()():
        return False
    pool.release()
    return True
