"""Loads a submission for a view. To anyone but its sender, it is a 404."""

from django.shortcuts import get_object_or_404

from ..accounts.models import User
from ..submissions.models import Submission


def get_submission(user: User | None, number: int) -> Submission:
    own = Submission.objects.filter(learner=user).select_related(
        "version", "result", "question__course"
    )
    return get_object_or_404(own, pk=number)
