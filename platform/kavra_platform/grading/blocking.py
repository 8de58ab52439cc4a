"""Lets a command wait until the work that it has queued is done."""

import logging
import time
from collections.abc import Callable

from django.conf import settings

from kavra_sandbox import SandboxError

from . import health, queue
from .slot import Slot, slot_sandbox

NO_WORKER_SECONDS = 15


def wait_for_queue(done: Callable[[], bool], *, slots: int = 1) -> None:
    """Blocks until `done()` is true. Without a broker, it runs that many slots meanwhile."""
    # The command reports the outcome itself.
    queue.logger.setLevel(logging.WARNING)
    own_slots = []
    for _ in range(0 if settings.KAVRA_BROKER_URL else slots):
        sandbox = slot_sandbox()
        sandbox.start()
        own_slots.append(Slot(sandbox))
        own_slots[-1].start()
    deadline = time.monotonic() + NO_WORKER_SECONDS
    while not done():
        if health.ready_slots().exists():
            deadline = time.monotonic() + NO_WORKER_SECONDS
        elif time.monotonic() > deadline:
            raise SandboxError("No worker is ready. Start one with `kavra worker`.")
        time.sleep(0.1)
    # Not in a `finally`, since Ctrl+C should not have to wait for a task to end.
    for slot in own_slots:
        slot.stop()
    queue.logger.setLevel(logging.NOTSET)
