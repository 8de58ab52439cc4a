"""Decides when a long run, a guest's program or optional work gives up its slot.

Such programs may take every slot. One that is preempted goes back to the queue at no cost.
"""

import time
from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta

from kavra_sandbox import Sandbox

from .health import ready_slots
from .models import Ticket
from .priority import GUEST_TURN, SLOW_PENALTY, band_start
from .queue import Claim, claimable
from .statements import any_live_ticket_waits

# Preemption wastes a run, so urgent work first waits this long for a slot to come free.
WAIT_IF_ALL_SLOW = timedelta(seconds=0.1)
WAIT_IF_SOME_QUICK = timedelta(seconds=0.5)
RESERVED_SECONDS = 2
OPTIONAL_CHECK_SECONDS = 0.008


def watch(claim: Claim, sandbox: Sandbox, *, optional: bool) -> AbstractContextManager[None]:
    """Makes the task preemptible if it is of such a kind, and gives a long run a low priority."""
    if optional:
        return sandbox.preemptible(any_live_ticket_waits, every=OPTIONAL_CHECK_SECONDS)
    if claim.turn < SLOW_PENALTY:
        return nullcontext()
    return sandbox.preemptible(lambda: should_preempt(claim), low_priority=claim.runs_long)


def should_preempt(claim: Claim) -> bool:
    """True for one running ticket at most: the one that would be last in the queue."""
    running = list(Ticket.objects.exclude(lease=None).order_by("turn", "pk"))
    if not running or running[-1].pk != claim.ticket_id or len(running) < ready_slots().count():
        return False
    # One long run always goes on, or a stream of quick answers could keep all from ending.
    if claim.turn < GUEST_TURN and sum(ticket.runs_long for ticket in running) < 2:
        return False
    all_slow = all(
        each.runs_long or each.background or each.turn >= SLOW_PENALTY for each in running
    )
    waiting = claimable(WAIT_IF_ALL_SLOW if all_slow else WAIT_IF_SOME_QUICK)
    ahead = waiting.filter(background=False, turn__lt=band_start(claim.turn))
    # A long run that was moved to the front gets the next free slot, but preempts nothing.
    return ahead.exclude(runs_long=True, turn__lt=SLOW_PENALTY).exists()


class Reservation:
    """Keeps a preempted slot for urgent work, until there is a pause in that work.

    Otherwise the slot would start the same long run again, and lose it to the next quick answer.
    """

    def __init__(self) -> None:
        self._turn, self._until = 0, 0.0

    @property
    def before_turn(self) -> int | None:
        """The slot claims only tickets with a lower turn. None if it is not reserved."""
        return self._turn if time.monotonic() < self._until else None

    def begin(self, preempted: Claim) -> None:
        self._turn, self._until = band_start(preempted.turn), time.monotonic() + RESERVED_SECONDS

    def renew(self) -> None:
        """Call after each task. If another slot is free as well, the reservation runs out."""
        if self.before_turn is None:
            return
        if ready_slots().count() - Ticket.objects.exclude(lease=None).count() <= 1:
            self._until = time.monotonic() + RESERVED_SECONDS
