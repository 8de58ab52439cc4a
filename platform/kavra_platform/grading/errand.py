"""For a command that has queued some work, and needs it done before it can go on."""

import time
from collections.abc import Callable

from django.conf import settings

from kavra_sandbox import Sandbox, SandboxError

from . import health
from .slot import Slot


def wait_until(done: Callable[[], bool]) -> None:
    """Workers do it where there is a broker, and otherwise a slot that lives for this call."""
    slot = None
    if not settings.KAVRA_BROKER_URL:
        sandbox = Sandbox()
        sandbox.start()
        slot = Slot(sandbox)
        slot.start()
    hope_until = time.monotonic() + 15
    while not done():
        if health.ready_slots().exists():
            hope_until = time.monotonic() + 15
        elif time.monotonic() > hope_until:
            raise SandboxError("No worker is ready. Start one with `kavra worker`.")
        time.sleep(0.1)
    # Not after Ctrl+C, which should not have to wait for the chore to end.
    if slot:
        slot.stop()
