"""Adds, edits and drops single enrolments. Work belongs to the account, so none is ever lost."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment, Section
from ..core.exceptions import Refused

DETAILS = ["number", "name", "email", "section", "listed"]


def lock_roster(klass: Class) -> None:
    """Locks the class's roster against other changes.

    On SQLite, the transaction already does that.
    """
    Class.objects.select_for_update(no_key=True).filter(pk=klass.pk).first()


def lock_and_reload(place: Enrolment) -> Enrolment:
    """Locks the roster and loads the enrolment again. Raises Refused if it was deleted."""
    lock_roster(place.klass)
    if not (found := place.klass.enrolments.filter(pk=place.pk).first()):
        raise Refused(_("This place is no longer on the roster."))
    return found


def _check_listing(place: Enrolment) -> None:
    if not (place.number or place.email):
        raise Refused(_("Give a number or an email address, so that imports know this person."))
    same = Q(number=place.number) & ~Q(number="") | Q(email=place.email) & ~Q(email="")
    if other := place.klass.enrolments.filter(same, listed=True).exclude(pk=place.pk).first():
        message = _("%(name)s is on the roster with this number or address already.")
        raise Refused(message % {"name": other.name})


@transaction.atomic
def add(place: Enrolment, by: User) -> None:
    """Adds a person to the roster. Raises Refused."""
    lock_roster(place.klass)
    place.listed = True
    _check_listing(place)
    place.save()
    record(by, Action.LEARNER_ADDED, about=place)


@transaction.atomic
def edit(place: Enrolment, by: User) -> None:
    """Saves the fields in DETAILS. Raises Refused."""
    before = lock_and_reload(place)
    if place.listed:
        _check_listing(place)
    save_details(before, place, by)


def keep_section_extensions(place: Enrolment, former: Section | None) -> None:
    """Copies the former section's extensions to a learner, so that moving costs them no points."""
    if not former:
        return
    begun = Q(assignment__opens_at=None) | Q(assignment__opens_at__lte=timezone.now())
    for given in former.extensions.filter(begun).values(
        "assignment_id", "due_at", "extra_attempts"
    ):
        if not place.extensions.filter(**given).exists():
            place.extensions.create(**given)


def save_details(before: Enrolment, place: Enrolment, by: User) -> None:
    place.save(update_fields=DETAILS)
    if before.email and before.email != place.email:
        # The invitations may have been sent to the wrong person.
        place.invitations.all().delete()
    if before.section_id != place.section_id:
        keep_section_extensions(place, before.section if place.user_id else None)
        action = Action.SECTION_CHANGED
        record(by, action, about=place, section=str(place.section or "–"))
    if any(getattr(before, key) != getattr(place, key) for key in DETAILS if key != "section"):
        record(by, Action.DETAILS_CHANGED, about=place)


@transaction.atomic
def set_dropped(place: Enrolment, dropped: bool, by: User) -> None:
    if not Enrolment.objects.filter(pk=place.pk, dropped=not dropped).update(dropped=dropped):
        return
    if dropped:
        place.invitations.all().delete()
        record(by, Action.LEARNER_DROPPED, about=place)
    else:
        record(by, Action.LEARNER_RESTORED, about=place)


def is_unclaimed(place: Enrolment) -> bool:
    return place.listed and not place.user_id and not place.dropped


def attach_account(place: Enrolment, user: User, *, made_account: bool = False) -> None:
    """Gives an unclaimed listed enrolment to an account. The caller holds the roster's lock."""
    place.user, place.made_account = user, made_account
    place.save(update_fields=["user", "made_account"])
    place.invitations.all().delete()
    place.klass.join_requests.filter(user=user).delete()


@transaction.atomic
def detach_account(place: Enrolment, by: User) -> None:
    """Takes a listed enrolment away from an account that wrongly claimed it. Raises Refused."""
    place = lock_and_reload(place)
    if place.listed and place.user:
        record(by, Action.ACCOUNT_DETACHED, about=place)
        place.user, place.made_account = None, False
        place.save(update_fields=["user", "made_account"])
