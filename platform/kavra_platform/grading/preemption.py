"""Long runs and guests' programs may take every slot, so they give one up to more urgent work."""

import time
from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta

from kavra_sandbox import Sandbox

from .health import ready_slots
from .models import Ticket
from .queue import BAND, GUESTS_TURN, LONG_RUN, Claim, claimable

# How long urgent work waits first, since giving way loses a run.
WAIT_FOR_SLOW_SLOTS = timedelta(seconds=0.1)
WAIT_FOR_QUICK_SLOTS = timedelta(seconds=0.5)
RESERVED_SECONDS = 2


def _band(turn: int) -> int:
    """The first turn of its band."""
    return turn - turn % BAND


def allowed(claim: Claim, sandbox: Sandbox) -> AbstractContextManager[None]:
    """Makes a long run or a guest's program preemptible, and gives a long run a low priority."""
    if claim.turn < LONG_RUN:
        return nullcontext()
    return sandbox.preemptible(lambda: must_give_way(claim), low_priority=claim.runs_long)


def must_give_way(claim: Claim) -> bool:
    """True for one running ticket at most: the one that would be last in the queue."""
    running = list(Ticket.objects.exclude(lease=None).order_by("turn", "pk"))
    if not running or running[-1].pk != claim.number or len(running) < ready_slots().count():
        return False
    # One long run always goes on, or steady quick answers could keep all of them from ending.
    if claim.turn < GUESTS_TURN and sum(ticket.runs_long for ticket in running) < 2:
        return False
    all_slow = all(each.runs_long or each.background or each.turn >= LONG_RUN for each in running)
    waiting = claimable(WAIT_FOR_SLOW_SLOTS if all_slow else WAIT_FOR_QUICK_SLOTS)
    ahead = waiting.filter(background=False, turn__lt=_band(claim.turn))
    # A long run that was moved to the front gets the next free slot, and takes nobody's.
    return ahead.exclude(runs_long=True, turn__lt=LONG_RUN).exists()


class Reserve:
    """Keeps a slot that has given way for urgent work, until there is a pause in that.

    Otherwise it would take the same run again, and restart its sandbox for each quick answer.
    """

    def __init__(self) -> None:
        self._turn, self._until = 0, 0.0

    @property
    def before_turn(self) -> int | None:
        return self._turn if time.monotonic() < self._until else None

    def begin(self, given_up: Claim) -> None:
        self._turn, self._until = _band(given_up.turn), time.monotonic() + RESERVED_SECONDS

    def renew(self) -> None:
        if self.before_turn is not None:
            self._until = time.monotonic() + RESERVED_SECONDS
