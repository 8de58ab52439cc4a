"""The current state of the queue and workers. No query here slows down as submissions grow."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from ..grading.health import ready_slots
from ..grading.models import Ticket
from ..grading.registry import task_classes
from ..submissions.models import Submission


@dataclass(frozen=True)
class QueueDepth:
    waiting: int = 0
    running: int = 0


@dataclass(frozen=True)
class Host:
    name: str
    slots: int
    seen_at: datetime


def queue_depths() -> dict[str, QueueDepth]:
    """Counts the waiting and running tickets of each kind."""
    rows = Ticket.objects.values_list("kind").annotate(
        waiting=Count("pk", filter=Q(lease=None)), running=Count("lease")
    )
    return dict.fromkeys(task_classes(), QueueDepth()) | {
        kind: QueueDepth(*counts) for kind, *counts in rows
    }


def longest_wait() -> float:
    """Returns how many seconds the oldest waiting submission has waited."""
    waiting = Ticket.objects.filter(kind="submission", lease=None).values("subject")
    since = Submission.objects.filter(pk__in=waiting).aggregate(at=Min("received_at"))["at"]
    return max((timezone.now() - since).total_seconds(), 0) if since else 0


def hosts() -> list[Host]:
    rows = ready_slots().values_list("host").annotate(Count("pk"), Max("seen_at"))
    return [Host(*row) for row in rows.order_by("host")]
