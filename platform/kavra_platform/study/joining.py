"""Joining a class by its code."""

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment, Section
from ..core.exceptions import Refused
from ..policy.class_access import needs_approval


def class_by_code(typed: str) -> Class:
    """Raises Refused."""
    code = "".join(filter(str.isalnum, typed)).upper()
    if not (klass := Class.objects.filter(join_code=code, joinable=True).first()):
        raise Refused(_("No class can be joined with this code. Check it with your teacher."))
    return klass


def existing_enrolment(klass: Class, learner: User) -> Enrolment | None:
    """Raises Refused for someone whom the staff have dropped or declined."""
    place = klass.enrolments.filter(user=learner).first()
    if place and place.dropped:
        raise Refused(_("You were taken off this class. Ask your teacher to put you back."))
    if not place and klass.join_requests.filter(user=learner, state="declined").exists():
        raise Refused(_("Your request to join this class was declined. Ask your teacher why."))
    return place


@transaction.atomic
def join(
    klass: Class, learner: User, section: Section | None, number: str = ""
) -> Enrolment | None:
    """Gives None if they must wait for approval. It never takes a place on the roster, whatever
    their address and number. Raises Refused."""
    # Waits for an import, an approval, or the first half of a double click.
    Class.objects.select_for_update(no_key=True).get(pk=klass.pk)
    if place := existing_enrolment(klass, learner):
        return place
    requests = klass.join_requests.filter(user=learner)
    if needs_approval(klass):
        if not requests.filter(state="waiting").exists():
            record(learner, Action.JOIN_REQUESTED, klass=klass, about=learner)
        asked = {"number": number, "section": section, "state": "waiting"}
        klass.join_requests.update_or_create(user=learner, defaults=asked)
        return None
    requests.delete()
    place = klass.enrolments.create(
        user=learner, name=learner.name, email=learner.email, section=section
    )
    record(learner, Action.JOINED_BY_CODE, about=place)
    return place
