"""The queue is a table, so nothing is lost with a broker or a worker. Times are the database's."""

import logging
import uuid
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from kavra_grader import result as grader

from ..accounts.models import User
from ..sql import first_value
from ..submissions.models import Result, Submission
from ..submissions.waiting import announce
from . import bell
from .models import Ticket

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
MOST_TRIES = 5


@dataclass(frozen=True)
class Claim:
    submission: int
    lease: uuid.UUID

    def ticket(self) -> QuerySet[Ticket]:
        """Empty once the lease has passed to another slot."""
        return Ticket.objects.filter(pk=self.submission, lease=self.lease)


def enqueue(submission: Submission, priority: int = Ticket.Priority.LIVE) -> None:
    Ticket.objects.create(
        submission=submission, learner_id=submission.learner_id, priority=priority, due_at=Now()
    )
    transaction.on_commit(bell.ring)


def waiting_for(learner: User) -> int:
    own = "SELECT count(*) FROM grading_ticket WHERE learner_id = %s AND priority = %s"
    return int(first_value(own, [learner.pk, Ticket.Priority.LIVE.value]))


def place_of(submission: Submission) -> int:
    """1 is next. 0 is being graded, or just done."""
    ticket = Ticket.objects.filter(pk=submission.pk, lease=None).first()
    if not ticket:
        return 0
    ahead = Q(priority__lt=ticket.priority) | Q(priority=ticket.priority, pk__lte=ticket.pk)
    return Ticket.objects.filter(ahead, lease=None).count()


def claimable(waited: timedelta = timedelta()) -> QuerySet[Ticket]:
    busy = Ticket.objects.filter(lease__isnull=False).values("learner")
    free = Ticket.objects.filter(lease=None, due_at__lte=Now() - waited if waited else Now())
    return free.exclude(learner__in=busy).order_by("priority", "pk")


@cache
def _next_query() -> tuple[str, Any]:
    return claimable().values_list("pk")[:1].query.sql_with_params()


def claim_next() -> Claim | None:
    while (number := first_value(*_next_query())) is not None:
        claim = Claim(number, uuid.uuid4())
        free = Ticket.objects.filter(pk=number, lease=None)
        try:
            if free.update(lease=claim.lease, due_at=Now() + LEASE, tries=F("tries") + 1):
                return claim
        except IntegrityError:
            logger.debug("Another slot has just taken a submission of the same learner")
    return None


def renew(claim: Claim) -> None:
    claim.ticket().update(due_at=Now() + LEASE)


@transaction.atomic
def finish(claim: Claim, result: grader.Result) -> bool:
    """Stores the result only if the claim still holds."""
    deleted, _ = claim.ticket().delete()
    if deleted:
        Result.record(claim.submission, result)
        announce(claim.submission)
    return bool(deleted)


def give_back(claim: Claim, *, after: timedelta = timedelta()) -> None:
    """Queues it again, unless it has had its tries: it may be what breaks the slots."""
    if claim.ticket().filter(tries__lt=MOST_TRIES).update(lease=None, due_at=Now() + after):
        logger.warning("Submission %s is queued again", claim.submission)
    elif finish(claim, grader.Result.failed()):
        logger.error("Submission %s failed %s times", claim.submission, MOST_TRIES)


def sweep() -> None:
    """Takes back what a dead slot left. Any number of slots may do this at once."""
    lapsed = Ticket.objects.filter(lease__isnull=False, due_at__lt=Now())
    for number, lease in lapsed.values_list("pk", "lease"):
        assert lease
        give_back(Claim(number, lease))


@transaction.atomic
def regrade_failed() -> int:
    """Queues, behind all live work, each graded answer that ended in a fault of ours."""
    failed = Submission.objects.filter(
        mode=Submission.Mode.SUBMIT, result__verdict=grader.Verdict.FAILED
    )
    submissions = list(failed)
    for submission in submissions:
        Result.objects.filter(pk=submission.pk).delete()
        enqueue(submission, Ticket.Priority.REGRADE)
    return len(submissions)
