"""Clears away old Runs, which count for nothing."""

from datetime import timedelta

from django.core.cache import cache
from django.db.models import Max
from django.utils import timezone

from ..accounts.models import User
from ..submissions.models import Submission

KEPT_FOR = timedelta(hours=1)
CLEARED_EVERY_SECONDS = 600


def clear_runs(learner: User, older_than: timedelta) -> None:
    """A question's last Run stays, as its page shows it."""
    runs = Submission.objects.filter(learner=learner, mode=Submission.Mode.RUN)
    last = runs.values("question").annotate(last=Max("pk")).values("last")
    old = runs.filter(received_at__lt=timezone.now() - older_than, result__isnull=False)
    old.exclude(pk__in=last).only("pk").delete()


def clear_runs_now_and_then(learner: User) -> None:
    if cache.add(f"runs-cleared:{learner.pk}", True, CLEARED_EVERY_SECONDS):
        clear_runs(learner, KEPT_FOR)
