"""Finds the learner behind a request that a lesson page posts."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..answering.fragments import QuestionEdited, SignedOut
from ..answering.variants import variant_of
from ..core.exceptions import Refused
from ..courses.models import Question
from ..policy.course_access import get_question
from ..policy.learner import LearnerPolicy
from .guests import create_guest, learner_of


def account_id_of(learner: User | None) -> str:
    """Returns the id that a page posts back as `account`, or "" for a visitor or a guest."""
    return str(learner.pk) if learner and not learner.is_guest else ""


def posting_learner(request: HttpRequest) -> User | None:
    """Returns the learner, after checking that the page was rendered for the same account.

    Raises SignedOut if the page's session has ended, because continuing as a guest would silently
    lose the grade. Raises Refused if a guest's page posts after someone has signed in.
    """
    learner = learner_of(request)
    posted_account = request.POST.get("account", account_id_of(learner))
    if posted_account and posted_account != account_id_of(learner):
        raise SignedOut
    if account_id_of(learner) and not posted_account:
        raise Refused(_("This page has expired. Reload it; what you typed will still be here."))
    if not learner and not settings.KAVRA_GUESTS:
        raise SignedOut
    return learner


def question_and_policy(
    request: HttpRequest, course: str, slug: str
) -> tuple[Question, LearnerPolicy]:
    """Returns the question and the learner's policy, and creates a guest for a new visitor.

    Raises SignedOut, Refused, TooManyGuests or OverQuota.
    """
    learner = posting_learner(request)
    question = get_question(learner, course, slug)
    return question, LearnerPolicy(learner or create_guest(request), question.course)


def current_question_and_policy(
    request: HttpRequest, course: str, slug: str
) -> tuple[Question, LearnerPolicy]:
    """Also raises QuestionEdited, if the form was made from an older version."""
    question, policy = question_and_policy(request, course, slug)
    if request.POST.get("version") != str(question.current_id):
        raise QuestionEdited
    return question, policy


def posted_variant(request: HttpRequest, learner: User | None, question: Question) -> str:
    """Returns the variant that the page showed. Raises Refused if the learner has another now."""
    own = variant_of(learner, question)
    posted, template = request.POST.get("variant", own), question.version.template
    is_review = request.POST.get("mode") == "review" and template and posted in template.keys
    if posted != own and not is_review:
        raise Refused(
            _("This question has other numbers now. Reload the page; no attempt was used.")
        )
    return posted
