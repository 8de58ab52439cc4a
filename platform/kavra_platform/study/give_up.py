"""Lets a stuck learner give a question up, which opens its solution to them."""

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..answering.quotas import reserve_for_row
from ..core.exceptions import Refused
from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..submissions.models import GiveUp


def give_up(policy: LearnerPolicy, question: Question) -> None:
    """Later answers to the question earn no points. Raises Refused or OverQuota."""
    assert policy.learner
    if policy.is_question_shut(question) or not policy.may_give_up(question.lesson_id):
        raise Refused(_("The solution of this question cannot be shown now."))
    reserve_for_row(policy.learner)
    with transaction.atomic():
        # Takes turns with the learner's answers, so that none is counted after this.
        User.objects.select_for_update(no_key=True).filter(pk=policy.learner.pk).exists()
        GiveUp.objects.get_or_create(learner=policy.learner, question=question)
