"""Adds, edits and drops single enrolments. Work belongs to the account, so none is ever lost."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Enrolment, Section
from ..core.exceptions import Refused
from ..notifications.grade_changes import Cause, notifying

DETAILS = ["number", "name", "email", "section", "listed"]


def lock_and_reload(enrolment: Enrolment) -> Enrolment:
    """Locks the roster and loads the enrolment again. Raises Refused if it was deleted."""
    enrolment.klass.lock()
    if not (found := enrolment.klass.enrolments.filter(pk=enrolment.pk).first()):
        raise Refused(_("This place is no longer on the roster."))
    return found


def _check_listing(enrolment: Enrolment) -> None:
    if not (enrolment.number or enrolment.email):
        raise Refused(_("Give a number or an email address, so that imports know this person."))
    same = Q(number=enrolment.number) & ~Q(number="") | Q(email=enrolment.email) & ~Q(email="")
    if (
        other := enrolment.klass.enrolments.filter(same, listed=True)
        .exclude(pk=enrolment.pk)
        .first()
    ):
        message = _("%(name)s is on the roster with this number or address already.")
        raise Refused(message % {"name": other.name})


@transaction.atomic
def add(enrolment: Enrolment, by: User) -> None:
    """Adds a person to the roster. Raises Refused."""
    enrolment.klass.lock()
    enrolment.listed = True
    _check_listing(enrolment)
    enrolment.save()
    record(by, Action.LEARNER_ADDED, about=enrolment)


@transaction.atomic
def edit(enrolment: Enrolment, by: User) -> None:
    """Saves the fields in DETAILS. Raises Refused."""
    before = lock_and_reload(enrolment)
    if enrolment.listed:
        _check_listing(enrolment)
    with notifying(enrolment.klass, Cause.SECTION, learners=[enrolment.user_id or 0]):
        save_details(before, enrolment, by)


def keep_section_extensions(enrolment: Enrolment, former: Section | None) -> None:
    """Copies the former section's extensions to a learner, so that moving costs them no points.

    An exam's window is not copied, since they sit it with their new section.
    """
    if not former:
        return
    begun = Q(assignment__opens_at=None) | Q(assignment__opens_at__lte=timezone.now())
    for given in former.extensions.filter(begun, assignment__duration=None).values(
        "assignment_id", "due_at", "extra_attempts"
    ):
        if not enrolment.extensions.filter(**given).exists():
            enrolment.extensions.create(**given)


def save_details(before: Enrolment, enrolment: Enrolment, by: User) -> None:
    enrolment.save(update_fields=DETAILS)
    if before.email and before.email != enrolment.email:
        # The invitations may have been sent to the wrong person.
        enrolment.invitations.all().delete()
    if before.section_id != enrolment.section_id:
        keep_section_extensions(enrolment, before.section if enrolment.user_id else None)
        action = Action.SECTION_CHANGED
        record(by, action, about=enrolment, section=str(enrolment.section or "–"))
    if any(getattr(before, key) != getattr(enrolment, key) for key in DETAILS if key != "section"):
        record(by, Action.DETAILS_CHANGED, about=enrolment)


@transaction.atomic
def set_dropped(enrolment: Enrolment, dropped: bool, by: User) -> None:
    if not Enrolment.objects.filter(pk=enrolment.pk, dropped=not dropped).update(dropped=dropped):
        return
    if dropped:
        enrolment.invitations.all().delete()
        record(by, Action.LEARNER_DROPPED, about=enrolment)
    else:
        record(by, Action.LEARNER_RESTORED, about=enrolment)


def is_unclaimed(enrolment: Enrolment) -> bool:
    return enrolment.listed and not enrolment.user_id and not enrolment.dropped


def attach_account(enrolment: Enrolment, user: User, *, made_account: bool = False) -> None:
    """Gives an unclaimed listed enrolment to an account. The caller holds the roster's lock."""
    enrolment.user, enrolment.made_account = user, made_account
    enrolment.save(update_fields=["user", "made_account"])
    enrolment.invitations.all().delete()
    enrolment.klass.join_requests.filter(user=user).delete()


@transaction.atomic
def detach_account(enrolment: Enrolment, by: User) -> None:
    """Takes an enrolment away from an account that wrongly claimed it. Raises Refused."""
    enrolment = lock_and_reload(enrolment)
    if not enrolment.user or not (enrolment.listed or enrolment.lms_user_id):
        return
    record(by, Action.ACCOUNT_DETACHED, about=enrolment)
    if not enrolment.listed:
        # Only a listed place can be free. Its details must not be another's too.
        try:
            _check_listing(enrolment)
        except Refused:
            enrolment.number = enrolment.email = ""
    enrolment.user, enrolment.made_account, enrolment.listed = None, False, True
    enrolment.save(update_fields=["user", "made_account", "listed", "number", "email"])
