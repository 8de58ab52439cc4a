"""Who a request from a lesson page is from."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..answering.fragments import SignedOut
from ..core.exceptions import Refused
from ..courses.models import Question
from ..policy.course_access import get_question
from ..policy.learner import LearnerPolicy
from .guests import learner_of, new_guest


def account_of(learner: User | None) -> str:
    """What a page sends back as `account`. Empty for a visitor or a guest."""
    return str(learner.pk) if learner and not learner.is_guest else ""


def sender_of(request: HttpRequest) -> User | None:
    """Raises SignedOut where the page was someone's whose sign-in has ended since.

    Going on as a guest would look the same, and quietly cost them their grade. Raises Refused
    where the page was a guest's, and someone has signed in since.
    """
    learner = learner_of(request)
    pages_account = request.POST.get("account", account_of(learner))
    if pages_account and pages_account != account_of(learner):
        raise SignedOut
    if account_of(learner) and not pages_account:
        raise Refused(_("This page has expired. Reload it; what you typed will still be here."))
    if not learner and not settings.KAVRA_GUESTS:
        raise SignedOut
    return learner


def question_and_policy(
    request: HttpRequest, course: str, slug: str
) -> tuple[Question, LearnerPolicy]:
    """Makes a guest of a visitor. Raises SignedOut, TooManyGuests or OverQuota."""
    learner = sender_of(request)
    question = get_question(learner, course, slug)
    return question, LearnerPolicy(learner or new_guest(request), question.course)
