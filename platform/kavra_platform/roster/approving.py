"""What staff decide about someone who used the join code: one who waits, one who was declined, or
one who got in before the class had a roster."""

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment
from ..core.exceptions import Refused
from .merging import merge
from .models import JoinRequest
from .places import attach, current, is_free, lock_roster, set_dropped


def _locked_claim(klass: Class, user: User) -> JoinRequest | Enrolment:
    """Their open request, or the place that the code gave them. Raises Refused."""
    lock_roster(klass)
    place = klass.enrolments.filter(user=user).first()
    if place and not place.listed and not place.dropped:
        return place
    requests = klass.join_requests.exclude(state=JoinRequest.State.APPROVED)
    if place or not (request := requests.filter(user=user).first()):
        raise Refused(_("Someone has decided about this person meanwhile."))
    return request


@transaction.atomic
def approve_as(place: Enrolment, user: User, by: User) -> None:
    """Gives them a listed place. Raises Refused."""
    claim, place = _locked_claim(place.klass, user), current(place)
    if not is_free(place):
        raise Refused(_("This person has an account in the class already, or was dropped."))
    if place.klass.staff.filter(user=user).exists():
        raise Refused(_("They are on this class's staff, and cannot take a learner's place."))
    if isinstance(claim, Enrolment):
        merge(place, claim, by)
        return
    place.section = place.section or claim.section
    place.save(update_fields=["section"])
    attach(place, user)
    record(by, Action.JOIN_APPROVED_AS_LISTED, about=place)


@transaction.atomic
def approve_as_new(klass: Class, user: User, by: User) -> None:
    """Gives them, or leaves them, a place that is not on the list. Raises Refused."""
    place = _locked_claim(klass, user)
    if isinstance(place, JoinRequest):
        details = {"name": user.name, "email": user.email, "section": place.section}
        place = klass.enrolments.create(user=user, **details)
    klass.join_requests.update_or_create(user=user, defaults={"state": JoinRequest.State.APPROVED})
    record(by, Action.JOIN_APPROVED_AS_NEW, about=place)


@transaction.atomic
def decline(klass: Class, user: User, by: User) -> None:
    """Drops someone who is in the class already. Raises Refused."""
    claim = _locked_claim(klass, user)
    if isinstance(claim, Enrolment):
        set_dropped(claim, True, by)
    elif claim.state != JoinRequest.State.DECLINED:
        claim.state = JoinRequest.State.DECLINED
        claim.save()
        record(by, Action.JOIN_DECLINED, klass=klass, about=user)
