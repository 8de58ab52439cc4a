"""Links that give a place on the roster to whoever holds them. An address proves nothing."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..accounts.tokens import digest, new_token
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment
from ..core.exceptions import Refused
from . import links
from .merging import merge
from .models import Invitation
from .places import attach, current, lock_roster

LASTS = timedelta(days=14)


def free_places(klass: Class) -> QuerySet[Enrolment]:
    return klass.enrolments.filter(user=None, listed=True, dropped=False).select_related("section")


def _working() -> QuerySet[Invitation]:
    """Those whose maker could still make them."""
    on_staff = Q(by__is_superuser=True) | Q(enrolment__klass__staff__user=F("by"))
    return Invitation.objects.filter(Q(by=None) | Q(by__is_active=True) & on_staff)


def lapsed(maker: User) -> QuerySet[Invitation]:
    """The links that this person made for classes whose staff they have left."""
    return Invitation.objects.filter(by=maker).exclude(pk__in=_working().filter(by=maker))


def _issue(places: Sequence[Enrolment], by: User) -> list[str]:
    now, tokens = timezone.now(), [new_token() for _place in places]
    Invitation.objects.filter(expires_at__lte=now).delete()
    Invitation.objects.bulk_create(
        Invitation(enrolment=place, by=by, digest=digest(token), expires_at=now + LASTS)
        for place, token in zip(places, tokens, strict=True)
    )
    return tokens


@transaction.atomic
def invite(place: Enrolment, by: User) -> str:
    """Gives the link's token. Raises Refused."""
    lock_roster(place.klass)
    if not free_places(place.klass).filter(pk=place.pk).exists():
        raise Refused(_("This person has an account in the class already, or was dropped."))
    record(by, Action.INVITATION_MADE, about=place)
    return _issue([place], by)[0]


@transaction.atomic
def invite_all(klass: Class, by: User) -> list[tuple[Enrolment, str]]:
    """Each free place, with a token. Raises Refused."""
    lock_roster(klass)
    if not (places := list(free_places(klass))):
        raise Refused(_("Nobody is waiting for an invitation."))
    record(by, Action.INVITATIONS_MADE, klass=klass, count=len(places))
    return list(zip(places, _issue(places, by), strict=True))


@transaction.atomic
def cancel(klass: Class, by: User, place: Enrolment | None = None) -> None:
    """Ends the links of one place, or of all."""
    made = place.invitations.all() if place else Invitation.objects.filter(enrolment__klass=klass)
    if made.delete()[0]:
        record(by, Action.INVITATIONS_CANCELLED, klass=klass, about=place)


def invited_place(token: str) -> Enrolment | None:
    opened = _working().filter(links.opened_by(token)).values("enrolment")
    return Enrolment.objects.filter(pk__in=opened, user=None, dropped=False).first()


def free_address(email: str) -> str:
    """The address, or one like it. It is never taken from the account that has it: anyone who can
    write a roster could then lock anyone out."""
    mailbox, _at, host = email.rpartition("@")
    choices = (f"{mailbox}+{n}@{host}" if n > 1 else email for n in count(1))
    return email and next(each for each in choices if not User.objects.filter(email=each).exists())


def _locked_place(token: str) -> Enrolment:
    place = invited_place(token)
    # Asked again under the lock, in case of two requests at once.
    if not (place and current(place) and invited_place(token)):
        raise Refused(_("This link no longer works"))
    return place


@transaction.atomic
def accept(token: str, user: User, *, made_account: bool = False) -> Enrolment:
    """Staff can reset the password only of an account that the link made. Raises Refused."""
    place = _locked_place(token)
    if place.klass.staff.filter(user=user).exists():
        raise Refused(_("You are on this class's staff. Pass the link on to the learner."))
    if own := place.klass.enrolments.filter(user=user).first():
        if own.listed:
            message = _("Your account has a place in this class already, as %(name)s.")
            raise Refused(message % {"name": own.name})
        merge(place, own, user)
    attach(place, user, made_account=made_account)
    record(user, Action.INVITATION_ACCEPTED, about=place)
    return place


def create_account(email: str, name: str, password: str, then: Callable[[User], object]) -> User:
    """Keeps the account only if `then`, which accepts its invitation, succeeds. Raises Refused."""
    user = User(email=email.lower(), name=name)
    # Hashing is slow, and a whole class may be waiting for the lock.
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
            then(user)
    except IntegrityError:
        raise Refused(_("Another account has this address. Choose a different one.")) from None
    return user
