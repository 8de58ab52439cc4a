"""Refuses every request about a lesson that is shut to the learner, with the same error."""

from django.utils.translation import gettext as _

from ..accounts.models import User
from ..courses.models import Course
from ..policy.learner import LearnerPolicy
from .errors import ApiError


def policy_if_open(learner: User, course: Course, lesson: int, question: int = 0) -> LearnerPolicy:
    policy = LearnerPolicy(learner, course)
    if policy.is_shut(lesson) or (question and question in policy.undrawn(lesson)):
        raise ApiError(403, _("This lesson is not open yet."), code="not_open")
    return policy
