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
from .enrolments import attach_account, is_unclaimed, lock_and_reload, lock_roster, set_dropped
from .merging import merge
from .models import JoinRequest


def _locked_request_or_enrolment(klass: Class, user: User) -> JoinRequest | Enrolment:
    """Locks the roster, and returns the user's open request or unlisted enrolment.

    Raises Refused.
    """
    lock_roster(klass)
    place = klass.enrolments.filter(user=user).first()
    if place and not place.listed and not place.dropped:
        return place
    requests = klass.join_requests.exclude(state=JoinRequest.State.APPROVED)
    if place or not (request := requests.filter(user=user).first()):
        raise Refused(_("Someone has decided about this person meanwhile."))
    return request


@transaction.atomic
def approve_as_listed(place: Enrolment, user: User, by: User) -> None:
    """Gives the user a listed enrolment. Raises Refused."""
    claim, place = _locked_request_or_enrolment(place.klass, user), lock_and_reload(place)
    if not is_unclaimed(place):
        raise Refused(_("This person has an account in the class already, or was dropped."))
    if place.klass.staff.filter(user=user).exists():
        raise Refused(_("They are on this class's staff, and cannot take a learner's place."))
    if isinstance(claim, Enrolment):
        merge(place, claim, by)
        return
    place.section = place.section or claim.section
    place.save(update_fields=["section"])
    attach_account(place, user)
    record(by, Action.JOIN_APPROVED_AS_LISTED, about=place)


@transaction.atomic
def approve_as_new(klass: Class, user: User, by: User) -> None:
    """Lets the user into the class with an unlisted enrolment. Raises Refused."""
    place = _locked_request_or_enrolment(klass, user)
    if isinstance(place, JoinRequest):
        details = {"name": user.name, "email": user.email, "section": place.section}
        place = klass.enrolments.create(user=user, **details)
    klass.join_requests.update_or_create(user=user, defaults={"state": JoinRequest.State.APPROVED})
    record(by, Action.JOIN_APPROVED_AS_NEW, about=place)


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
