"""Deletes a learner's old Runs when their quota is full. Runs never count for a grade."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from ..accounts.models import User
from ..submissions.models import Submission


def clear_runs(learner: User, older_than: timedelta) -> None:
    """Keeps the last Run of each question, since the lesson page shows it."""
    runs = Submission.objects.filter(learner=learner, mode=Submission.Mode.RUN)
    last = runs.values("question").annotate(last=Max("pk")).values("last")
    old = runs.filter(received_at__lt=timezone.now() - older_than, result__isnull=False)
    old.exclude(pk__in=last).only("pk").delete()
