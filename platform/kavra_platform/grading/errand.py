"""For a command that has queued some work, and needs it done before it can go on."""

import logging
import time
from collections.abc import Callable

from django.conf import settings

from kavra_sandbox import Sandbox, SandboxError

from . import health, queue
from .slot import Slot


def wait_until(done: Callable[[], bool], *, slots: int = 1) -> None:
    """Workers do it where there is a broker, and otherwise slots that live for this call."""
    # The command tells its user how it went.
    queue.logger.setLevel(logging.WARNING)
    own = []
    for _ in range(0 if settings.KAVRA_BROKER_URL else slots):
        sandbox = Sandbox()
        sandbox.start()
        own.append(Slot(sandbox))
        own[-1].start()
    hope_until = time.monotonic() + 15
    while not done():
        if health.ready_slots().exists():
            hope_until = time.monotonic() + 15
        elif time.monotonic() > hope_until:
            raise SandboxError("No worker is ready. Start one with `kavra worker`.")
        time.sleep(0.1)
    # Not after Ctrl+C, which should not have to wait for the chore to end.
    for slot in own:
        slot.stop()
    queue.logger.setLevel(logging.NOTSET)
