"""Approves or declines someone who used the join code.

The person may be waiting, may have been declined before, or may have joined before the class had a
roster.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment
from ..core.exceptions import Refused
from .enrolments import attach_account, is_unclaimed, lock_and_reload, set_dropped
from .merging import merge
from .models import JoinRequest


def _locked_request_or_enrolment(klass: Class, user: User) -> JoinRequest | Enrolment:
    """Locks the roster, and returns the user's open request or unlisted enrolment.

    Raises Refused.
    """
    klass.lock()
    enrolment = klass.enrolments.filter(user=user).first()
    if enrolment and not enrolment.listed and not enrolment.dropped:
        return enrolment
    requests = klass.join_requests.exclude(state=JoinRequest.State.APPROVED)
    if enrolment or not (request := requests.filter(user=user).first()):
        raise Refused(_("Someone has decided about this person meanwhile."))
    return request


@transaction.atomic
def approve_as_listed(enrolment: Enrolment, user: User, by: User) -> None:
    """Gives the user a listed enrolment. Raises Refused."""
    claim, enrolment = (
        _locked_request_or_enrolment(enrolment.klass, user),
        lock_and_reload(enrolment),
    )
    if not is_unclaimed(enrolment):
        raise Refused(_("This person has an account in the class already, or was dropped."))
    if enrolment.klass.staff.filter(user=user).exists():
        raise Refused(_("They are on this class's staff, and cannot take a learner's place."))
    if isinstance(claim, Enrolment):
        merge(enrolment, claim, by)
        return
    enrolment.section = enrolment.section or claim.section
    enrolment.save(update_fields=["section"])
    attach_account(enrolment, user)
    record(by, Action.JOIN_APPROVED_AS_LISTED, about=enrolment)


@transaction.atomic
def approve_as_new(klass: Class, user: User, by: User) -> None:
    """Lets the user into the class with an unlisted enrolment. Raises Refused."""
    enrolment = _locked_request_or_enrolment(klass, user)
    if isinstance(enrolment, JoinRequest):
        details = {"name": user.name, "email": user.email, "section": enrolment.section}
        enrolment = klass.enrolments.create(user=user, **details)
    klass.join_requests.update_or_create(user=user, defaults={"state": JoinRequest.State.APPROVED})
    record(by, Action.JOIN_APPROVED_AS_NEW, about=enrolment)


@transaction.atomic
def decline(klass: Class, user: User, by: User) -> None:
    """Declines the user's request, or drops them if they already joined. Raises Refused."""
    claim = _locked_request_or_enrolment(klass, user)
    if isinstance(claim, Enrolment):
        set_dropped(claim, True, by)
    elif claim.state != JoinRequest.State.DECLINED:
        claim.state = JoinRequest.State.DECLINED
        claim.save()
        record(by, Action.JOIN_DECLINED, klass=klass, about=user)
