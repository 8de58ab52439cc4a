"""The queue's operations. It is a table of tickets, so a dead broker or worker loses nothing.

A slot claims a ticket under a lease, which it renews while it works. All times come from the
database's clock, since the hosts' clocks may differ.
"""

import logging
import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, Min, Q, QuerySet
from django.db.models.functions import Now

from ..accounts.models import User
from . import statements
from .models import Ticket
from .priority import (
    ACCOUNT_TURN,
    BACKGROUND_TURN,
    BAND_SIZE,
    CLASS_TURN,
    END_TURN,
    GUEST_TURN,
    OPTIONAL_TURN,
    SLOW_PENALTY,
)
from .registry import QueueTask, task_for
from .wakeup import notify_workers

logger = logging.getLogger(__name__)

LEASE_SECONDS = 10
MAX_TRIES = 5
MAX_TICKETS_PER_ACCOUNT = BAND_SIZE
MAX_TICKETS_PER_GUEST = 2
MAX_TICKETS_OF_ALL_GUESTS = 50
MAX_OPTIONAL_TICKETS = 10
PROMOTE_AFTER = timedelta(minutes=1)


class TooManyWaiting(Exception):
    """The person already has as many tickets as they may."""


class TooManyGuests(Exception):
    """All guests together have as many tickets as they may. Anyone can become a new guest."""


@dataclass(frozen=True)
class Claim:
    """A slot's lease on a ticket."""

    ticket_id: int
    kind: str
    subject: int
    runs_long: bool
    turn: int
    lease: uuid.UUID

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} {self.subject}"

    def ticket(self) -> QuerySet[Ticket]:
        """Returns the ticket as a query set, which is empty once the lease is lost."""
        return Ticket.objects.filter(pk=self.ticket_id, lease=self.lease)


def check_queue_limit(owner: User) -> int:
    """Returns how many tickets the owner has. Raises TooManyWaiting if no more may wait."""
    waiting = statements.count_tickets(owner.pk)
    if waiting >= (MAX_TICKETS_PER_GUEST if owner.is_guest else MAX_TICKETS_PER_ACCOUNT):
        raise TooManyWaiting(waiting)
    return waiting


def next_turn(owner: User, *, in_class: bool = False) -> int:
    """Returns the turn for the owner's next ticket. Raises TooManyWaiting or TooManyGuests."""
    waiting = check_queue_limit(owner)
    if not owner.is_guest:
        return waiting + (CLASS_TURN if in_class else ACCOUNT_TURN)
    # Counted by turn and not by owner, since signing in moves a guest's tickets to an account.
    if Ticket.objects.filter(turn__gte=GUEST_TURN).count() >= MAX_TICKETS_OF_ALL_GUESTS:
        raise TooManyGuests
    return GUEST_TURN + waiting


def enqueue(
    kind: str, subject: int, owner: int | None, *, turn: int = 0, background: bool = False
) -> None:
    """Adds a ticket. An owner's tickets run one at a time; the command line's have no owner."""
    statements.insert_ticket(
        kind, subject, owner, BACKGROUND_TURN if background else turn, background
    )
    transaction.on_commit(notify_workers)


def enqueue_optional(kind: str, subject: int) -> None:
    """Adds a ticket that waits behind all live work, unless many such wait already.

    Call it from a slot, which then looks for its next ticket and needs no notice.
    """
    if statements.count_background_tickets(OPTIONAL_TURN) < MAX_OPTIONAL_TICKETS:
        statements.insert_ticket(kind, subject, None, OPTIONAL_TURN, True)


def is_queued(kind: str, subject: int) -> bool:
    return Ticket.objects.filter(kind=kind, subject=subject).exists()


def enqueue_background(kind: str, subjects: list[int]) -> None:
    """Adds tickets for the site's own work, which has no owner and waits behind all else."""
    Ticket.objects.bulk_create(
        Ticket(kind=kind, subject=subject, background=True, turn=BACKGROUND_TURN, due_at=Now())
        for subject in subjects
    )
    transaction.on_commit(notify_workers)


def queue_position(kind: str, subject: int) -> int:
    """Returns 1 for the ticket that is next, and 0 for one that is running or done."""
    ticket = Ticket.objects.filter(kind=kind, subject=subject, lease=None).first()
    if not ticket:
        return 0
    earlier = Q(turn__lt=ticket.turn) | Q(turn=ticket.turn, pk__lte=ticket.pk)
    ahead = earlier | Q(background=False) if ticket.background else earlier & Q(background=False)
    return Ticket.objects.filter(ahead, lease=None).count()


def claimable(waited: timedelta = timedelta()) -> QuerySet[Ticket]:
    """Returns, in order, the tickets that a slot could claim and that have waited that long."""
    busy = Ticket.objects.filter(lease__isnull=False, owner__isnull=False).values("owner")
    free = Ticket.objects.filter(lease=None, due_at__lte=Now() - waited if waited else Now())
    return free.exclude(owner__in=busy).order_by("background", "turn", "pk")


def claim_next(*, before_turn: int | None = None) -> Claim | None:
    """Leases the first claimable ticket, unless its turn is `before_turn` or later."""
    lease = uuid.uuid4()
    while True:
        try:
            row = statements.lease_first_ticket(lease, LEASE_SECONDS, before_turn or END_TURN)
        except IntegrityError:
            logger.debug("Another slot has just claimed a ticket of the same person")
        else:
            return Claim(row[0], row[1], row[2], bool(row[3]), row[4], lease) if row else None


def renew(claim: Claim) -> None:
    claim.ticket().update(due_at=Now() + timedelta(seconds=LEASE_SECONDS))


def finish(claim: Claim, task: QueueTask) -> bool:
    """Deletes the ticket and stores the task's outcome. Returns False if the lease was lost."""
    with transaction.atomic():
        if not statements.delete_ticket(claim.ticket_id, claim.lease):
            return False
        outcome = task.store()
    logger.info("%s: %s", claim, outcome)
    return True


def retry(claim: Claim, *, after: timedelta = timedelta()) -> None:
    """Queues the ticket again. After its last try it fails, since it may be what breaks slots."""
    due_at = Now() + after if after else Now()
    if claim.ticket().filter(tries__lt=MAX_TRIES).update(lease=None, due_at=due_at):
        logger.warning("%s is queued again", claim)
    else:
        finish(claim, task_for(claim.kind, claim.subject))


def release(claim: Claim) -> None:
    """Queues the ticket again without using up a try: after a stop, an outage or a preemption."""
    if claim.ticket().update(lease=None, due_at=Now(), tries=F("tries") - 1):
        logger.info("%s is released", claim)


def defer_slow(claim: Claim) -> None:
    """Queues a ticket that outlasted the short timeout behind quick work, for its full limit."""
    deferred = {"runs_long": True, "turn": F("turn") + SLOW_PENALTY}
    if claim.ticket().update(lease=None, due_at=Now(), tries=F("tries") - 1, **deferred):
        logger.info("%s runs long, so it lets others go first", claim)


def transfer_owner(guest: User, user: User) -> None:
    """Gives a guest's tickets to an account. Call it in a transaction.

    It blocks while one of the guest's results is being stored.
    """
    tickets = Ticket.objects.filter(owner=guest)
    try:
        with transaction.atomic():
            tickets.update(owner=user)
    except IntegrityError:
        # Both have a running ticket, and a person may have only one, so the guest's starts again.
        tickets.update(owner=user, lease=None, due_at=Now(), tries=0)


def _promote_starved() -> None:
    """Moves a ticket that has waited a minute to the front, or newcomers could pass it for ever.

    Each person gets one promotion a minute, and guests get none.
    """
    behind = Ticket.objects.filter(lease=None, background=False, turn__gt=0, turn__lt=GUEST_TURN)
    starved = behind.filter(due_at__lt=Now() - PROMOTE_AFTER)
    # One long run at a time, or they would take every slot from the quick answers.
    long_run_in_front = Exists(Ticket.objects.filter(runs_long=True, turn=0))
    for owner, first in starved.values_list("owner").annotate(first=Min("pk")).order_by("first"):
        if behind.filter(Q(runs_long=False) | ~long_run_in_front, pk=first).update(turn=0):
            behind.filter(owner=owner).update(due_at=Now())


def any_due() -> bool:
    """Says whether a ticket is waiting or a lease has expired."""
    return Ticket.objects.filter(due_at__lt=Now()).exists()


def sweep() -> None:
    """Retries the tickets of dead slots, and promotes starved ones. Many may call it at once."""
    if not any_due():
        return
    expired = Ticket.objects.filter(lease__isnull=False, due_at__lt=Now())
    for each in expired:
        assert each.lease
        retry(Claim(each.pk, each.kind, each.subject, each.runs_long, each.turn, each.lease))
    _promote_starved()
