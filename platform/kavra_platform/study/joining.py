"""Joining a class by its code."""

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment, Section
from ..core.exceptions import Refused
from ..policy.class_access import needs_approval

JOINABLE = {"joinable": True, "closed_at": None, "archived": False}


def class_by_code(typed: str) -> Class:
    """Returns the joinable class that has this code. Raises Refused if there is none."""
    code = "".join(filter(str.isalnum, typed)).upper()
    if not (klass := Class.objects.filter(join_code=code, **JOINABLE).first()):
        raise Refused(_("No class can be joined with this code. Check it with your teacher."))
    return klass


def existing_enrolment(klass: Class, learner: User) -> Enrolment | None:
    """Returns the learner's enrolment, if any. Raises Refused if they were dropped or declined."""
    enrolment = klass.enrolments.filter(user=learner).first()
    if enrolment and enrolment.dropped:
        raise Refused(_("You were taken off this class. Ask your teacher to put you back."))
    if not enrolment and klass.join_requests.filter(user=learner, state="declined").exists():
        raise Refused(_("Your request to join this class was declined. Ask your teacher why."))
    return enrolment


@transaction.atomic
def join(
    klass: Class, learner: User, section: Section | None, number: str = ""
) -> Enrolment | None:
    """Enrols the learner, or files a join request and returns None if the class needs approval.

    It never claims an imported roster entry, even one with the same address or number. Raises
    Refused.
    """
    # The lock waits for a roster import, an approval, or the first click of a double click.
    klass.lock()
    if enrolment := existing_enrolment(klass, learner):
        return enrolment
    requests = klass.join_requests.filter(user=learner)
    if needs_approval(klass):
        if not requests.filter(state="waiting").exists():
            record(learner, Action.JOIN_REQUESTED, klass=klass, about=learner)
        values = {"number": number, "section": section, "state": "waiting"}
        klass.join_requests.update_or_create(user=learner, defaults=values)
        return None
    requests.delete()
    enrolment = klass.enrolments.create(
        user=learner, name=learner.name, email=learner.email, section=section
    )
    record(learner, Action.JOINED_BY_CODE, about=enrolment)
    return enrolment
