"""Loads a submission for a view. To anyone but its sender, it is a 404.

So is an answer that an exam withholds.
"""

from django.http import Http404
from django.shortcuts import get_object_or_404

from ..accounts.models import User
from ..submissions.models import Submission
from .exams import withheld_questions


def get_submission(user: User | None, number: int) -> Submission:
    own = Submission.objects.filter(learner=user).select_related(
        "version", "result", "question__course"
    )
    found = get_object_or_404(own, pk=number)
    if found.question_id in withheld_questions(user):
        raise Http404
    return found
