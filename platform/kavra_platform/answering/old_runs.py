"""Clears away old Runs, which count for nothing, when their owner's room is short."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from ..accounts.models import User
from ..submissions.models import Submission


def clear_runs(learner: User, older_than: timedelta) -> None:
    """A question's last Run stays, as its page shows it."""
    runs = Submission.objects.filter(learner=learner, mode=Submission.Mode.RUN)
    last = runs.values("question").annotate(last=Max("pk")).values("last")
    old = runs.filter(received_at__lt=timezone.now() - older_than, result__isnull=False)
    old.exclude(pk__in=last).only("pk").delete()
