"""The slots that run as threads of the web process, on a site that has no broker."""

import time

from django.conf import settings

from .slot import Slot

GRACE_SECONDS = 2

_slots: list[Slot] = []


def start() -> None:
    for _ in range(0 if settings.KAVRA_BROKER_URL else settings.KAVRA_SLOTS):
        _slots.append(Slot())
        _slots[-1].start()


def stop() -> None:
    """Stops the slots. Work that does not end within the grace period goes back to the queue."""
    for slot in _slots:
        slot.stop_claiming()
    deadline = time.monotonic() + GRACE_SECONDS
    for slot in _slots:
        slot.release_claim(after=max(deadline - time.monotonic(), 0))
    for slot in _slots:
        slot.stop()
