"""Refuses every request about a lesson whose assignment has not opened, with the same error."""

from django.utils.translation import gettext as _

from ..accounts.models import User
from ..courses.models import Course
from ..policy.learner import LearnerPolicy
from .errors import ApiError


def policy_if_open(learner: User, course: Course, lesson: int) -> LearnerPolicy:
    policy = LearnerPolicy(learner, course)
    if policy.upcoming(lesson):
        raise ApiError(403, _("This lesson is not open yet."), code="not_open")
    return policy
