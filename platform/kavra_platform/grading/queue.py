"""The queue is a table, so nothing is lost with a broker or a worker. Times are the database's."""

import logging
import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, F, Min, Q, QuerySet
from django.db.models.functions import Now

from ..accounts.models import User
from ..core.sql import first_row, rows_changed, spelled
from . import bell
from .chores import Chore, chore_for
from .models import Ticket

logger = logging.getLogger(__name__)

LEASE_END = Now() + timedelta(seconds=10)
MOST_TRIES = 5
MOST_WAITING = 10
MOST_FOR_A_GUEST = 2
MOST_FOR_ALL_GUESTS = 50
# A ticket's turn is one of these bands, plus the number of its owner's tickets before it.
BAND = MOST_WAITING
CLASS_TURN = 0
ACCOUNT_TURN = BAND
LONG_RUN = 2 * BAND
"""Added to the turn of a program that runs long."""
# Behind even the long runs of those with an account, so that no crowd can delay a class.
GUESTS_TURN = 2 * LONG_RUN
NO_SUCH_TURN = 2 * GUESTS_TURN
PASSED_OVER_FOR = timedelta(minutes=1)
CLAIMED = ("pk", "kind", "subject", "runs_long", "turn")
OWN_TICKETS = """
    SELECT count(*), EXISTS (SELECT 1 FROM classes_enrolment WHERE user_id = %s AND NOT dropped)
    FROM grading_ticket WHERE owner_id = %s
"""
ADD = """
    INSERT INTO grading_ticket (due_at, kind, subject, owner_id, turn, background, runs_long, tries)
    VALUES ({now}, %s, %s, %s, %s, %s, false, 0)
"""
# The same choice as `claimable` makes.
TAKE = """
    UPDATE grading_ticket SET due_at = {ends}, lease = %s, tries = tries + 1
    WHERE id = (
        SELECT id FROM grading_ticket WHERE lease IS NULL AND due_at <= {now} AND (
            owner_id IS NULL OR owner_id NOT IN (
                SELECT owner_id FROM grading_ticket WHERE lease IS NOT NULL AND owner_id IS NOT NULL
            )
        )
        ORDER BY background, turn, id LIMIT 1 {locking}
    ) AND turn < %s
    RETURNING id, kind, subject, runs_long, turn {also}
"""
# A claim that a crash loses is made again, so it need not wait for the disk.
TAKE_ON_POSTGRESQL = {
    "locking": "FOR UPDATE SKIP LOCKED",
    "also": ", set_config('synchronous_commit', 'off', true)",
}
OVERDUE = "SELECT 1 FROM grading_ticket WHERE due_at < {now} LIMIT 1"
REMOVE = "DELETE FROM grading_ticket WHERE id = %s AND lease = %s"


class TooManyWaiting(Exception):
    """The person already has as many tickets as they may."""


class TooManyGuests(Exception):
    """Anyone can become a new guest, so guests also share one limit."""


@dataclass(frozen=True)
class Claim:
    number: int
    kind: str
    subject: int
    runs_long: bool
    turn: int
    lease: uuid.UUID

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} {self.subject}"

    def ticket(self) -> QuerySet[Ticket]:
        """Empty once the lease has passed to another slot."""
        return Ticket.objects.filter(pk=self.number, lease=self.lease)


def hold_to_limit(owner: User) -> int:
    """Gives the turn of the owner's next ticket. Raises TooManyWaiting or TooManyGuests."""
    turn, is_in_a_class = first_row(OWN_TICKETS, [owner.pk] * 2) or (0, False)
    if turn >= (MOST_FOR_A_GUEST if owner.is_guest else MOST_WAITING):
        raise TooManyWaiting(turn)
    if not owner.is_guest:
        return int(turn) + (CLASS_TURN if is_in_a_class else ACCOUNT_TURN)
    # By turn and not by owner, or signing in again and again would queue without bound.
    if Ticket.objects.filter(turn__gte=GUESTS_TURN).count() >= MOST_FOR_ALL_GUESTS:
        raise TooManyGuests
    return GUESTS_TURN + int(turn)


def enqueue(
    kind: str, subject: int, owner: int | None, *, turn: int = 0, background: bool = False
) -> None:
    """`owner` is the person whose one slot it takes; the command line has none."""
    now, fixed = spelled(Now())
    rows_changed(ADD.format(now=now), [*fixed, kind, subject, owner, turn, background])
    transaction.on_commit(bell.ring)


def enqueue_chores(kind: str, subjects: list[int]) -> None:
    """For the site's own work, which is nobody's and waits behind everything else."""
    Ticket.objects.bulk_create(
        Ticket(kind=kind, subject=subject, background=True, due_at=Now()) for subject in subjects
    )
    transaction.on_commit(bell.ring)


def place_of(kind: str, subject: int) -> int:
    """1 is next. 0 is being done, or just done."""
    ticket = Ticket.objects.filter(kind=kind, subject=subject, lease=None).first()
    if not ticket:
        return 0
    earlier = Q(turn__lt=ticket.turn) | Q(turn=ticket.turn, pk__lte=ticket.pk)
    ahead = earlier | Q(background=False) if ticket.background else earlier & Q(background=False)
    return Ticket.objects.filter(ahead, lease=None).count()


def claimable(waited: timedelta = timedelta()) -> QuerySet[Ticket]:
    """In the order in which slots take them."""
    busy = Ticket.objects.filter(lease__isnull=False, owner__isnull=False).values("owner")
    free = Ticket.objects.filter(lease=None, due_at__lte=Now() - waited if waited else Now())
    return free.exclude(owner__in=busy).order_by("background", "turn", "pk")


def claim_next(*, before_turn: int | None = None) -> Claim | None:
    """With `before_turn`, it leaves a ticket of that turn or a later one to other slots."""
    (ends, of_ends), (now, of_now), lease = spelled(LEASE_END), spelled(Now()), uuid.uuid4()
    own = TAKE_ON_POSTGRESQL
    if connection.vendor != "postgresql":
        own = dict.fromkeys(own, "")
    values = [*of_ends, lease.hex, *of_now, before_turn or NO_SUCH_TURN]
    while True:
        try:
            row = first_row(TAKE.format(ends=ends, now=now, **own), values)
        except IntegrityError:
            logger.debug("Another slot has just taken a ticket of the same person")
        else:
            return Claim(row[0], row[1], row[2], bool(row[3]), row[4], lease) if row else None


def renew(claim: Claim) -> None:
    claim.ticket().update(due_at=LEASE_END)


def finish(claim: Claim, chore: Chore) -> bool:
    """Stores the outcome only if the claim still holds."""
    with transaction.atomic():
        if not rows_changed(REMOVE, [claim.number, claim.lease.hex]):
            return False
        outcome = chore.store()
    logger.info("%s: %s", claim, outcome)
    return True


def give_back(claim: Claim, *, after: timedelta = timedelta()) -> None:
    """Queues it again, unless it has had its tries: it may be what breaks the slots."""
    due_at = Now() + after if after else Now()
    if claim.ticket().filter(tries__lt=MOST_TRIES).update(lease=None, due_at=due_at):
        logger.warning("%s is queued again", claim)
    else:
        finish(claim, chore_for(claim.kind, claim.subject))


def hand_back(claim: Claim) -> None:
    """For a stop, an outage or more urgent work. None is the chore's doing, so it uses no try."""
    if claim.ticket().update(lease=None, due_at=Now(), tries=F("tries") - 1):
        logger.info("%s is handed back", claim)


def set_aside(claim: Claim) -> None:
    """For one that runs long: it gets its whole time limit, behind those that may be quick."""
    behind = {"runs_long": True, "turn": F("turn") + LONG_RUN}
    if claim.ticket().update(lease=None, due_at=Now(), tries=F("tries") - 1, **behind):
        logger.info("%s runs long, so it lets others go first", claim)


def hand_over(guest: User, user: User) -> None:
    """Call in a transaction. It waits for any of the guest's results that is being stored."""
    tickets = Ticket.objects.filter(owner=guest)
    try:
        with transaction.atomic():
            tickets.update(owner=user)
    except IntegrityError:
        # Each holds a slot, so the guest's starts again in its turn.
        tickets.update(owner=user, lease=None, due_at=Now(), tries=0)


def _move_up() -> None:
    """Or newcomers could pass a ticket for ever. One a minute each, so that nobody can crowd in."""
    behind = Ticket.objects.filter(lease=None, turn__gt=0, turn__lt=GUESTS_TURN)
    overdue = behind.filter(due_at__lt=Now() - PASSED_OVER_FOR)
    # One long run at a time, or they would take every slot from the quick answers.
    long_run_in_front = Exists(Ticket.objects.filter(runs_long=True, turn=0))
    for owner, first in overdue.values_list("owner").annotate(first=Min("pk")).order_by("first"):
        if behind.filter(Q(runs_long=False) | ~long_run_in_front, pk=first).update(turn=0):
            behind.filter(owner=owner).update(due_at=Now())


def any_overdue() -> bool:
    """Whether a ticket waits or a lease has ended. Cheap, since each slot asks at each tick."""
    now, fixed = spelled(Now())
    return bool(first_row(OVERDUE.format(now=now), fixed))


def sweep() -> None:
    """Takes back what a dead slot left. Any number of slots may do this at once."""
    if not any_overdue():
        return
    lapsed = Ticket.objects.filter(lease__isnull=False, due_at__lt=Now())
    for values in lapsed.values_list(*CLAIMED, "lease"):
        give_back(Claim(*values))
    _move_up()
