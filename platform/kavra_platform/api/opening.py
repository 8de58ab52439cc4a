"""A lesson whose assignment has not opened gets one answer, whatever is asked of it."""

from django.utils.translation import gettext as _

from ..accounts.models import User
from ..courses.models import Course
from ..policy.learner import LearnerPolicy
from .errors import Failure


def policy_once_open(learner: User, course: Course, lesson: int) -> LearnerPolicy:
    policy = LearnerPolicy(learner, course)
    if policy.upcoming(lesson):
        raise Failure(403, _("This lesson is not open yet."), code="not_open")
    return policy
