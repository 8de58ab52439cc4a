"""Invitation links, which give an enrolment to whoever opens them.

An email address is never enough to claim an enrolment, since anyone can sign up with any address.
"""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import count

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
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
from ..core.text import one_line
from ..mail import outbox
from ..mail.models import Mail
from . import links
from .enrolments import attach_account, lock_and_reload
from .merging import merge
from .models import Invitation

LIFETIME = timedelta(days=14)
# Leaves room for the suffix that `unused_email` adds.
MAX_EMAIL_LENGTH = 240


def unclaimed_enrolments(klass: Class) -> QuerySet[Enrolment]:
    return klass.enrolments.filter(user=None, listed=True, dropped=False).select_related("section")


def _valid_invitations() -> QuerySet[Invitation]:
    """Returns the invitations whose creator still has the right to create them."""
    on_staff = Q(by__is_superuser=True) | Q(enrolment__klass__staff__user=F("by"))
    return Invitation.objects.filter(Q(by=None) | Q(by__is_active=True) & on_staff)


def lapsed_links(maker: User) -> QuerySet[Invitation]:
    """Returns the invitations that this person created for classes whose staff they have left."""
    return Invitation.objects.filter(by=maker).exclude(pk__in=_valid_invitations().filter(by=maker))


def _issue(enrolments: Sequence[Enrolment], by: User, *, mailed: bool = False) -> list[str]:
    now, tokens = timezone.now(), [new_token() for _place in enrolments]
    Invitation.objects.filter(expires_at__lte=now).delete()
    Invitation.objects.bulk_create(
        Invitation(
            enrolment=enrolment,
            by=by,
            digest=digest(token),
            expires_at=now + LIFETIME,
            mailed=mailed,
        )
        for enrolment, token in zip(enrolments, tokens, strict=True)
    )
    return tokens


@transaction.atomic
def invite(enrolment: Enrolment, by: User) -> str:
    """Creates an invitation and returns its token. Raises Refused."""
    enrolment.klass.lock()
    if not unclaimed_enrolments(enrolment.klass).filter(pk=enrolment.pk).exists():
        raise Refused(_("This person has an account in the class already, or was dropped."))
    record(by, Action.INVITATION_MADE, about=enrolment)
    return _issue([enrolment], by)[0]


@transaction.atomic
def invite_all(klass: Class, by: User) -> list[tuple[Enrolment, str]]:
    """Invites everyone who has no account yet.

    Returns each enrolment with its token. Raises Refused.
    """
    klass.lock()
    if not (enrolments := list(unclaimed_enrolments(klass))):
        raise Refused(_("Nobody is waiting for an invitation."))
    record(by, Action.INVITATIONS_MADE, klass=klass, count=len(enrolments))
    return list(zip(enrolments, _issue(enrolments, by), strict=True))


def _as_mail(enrolment: Enrolment, token: str, by: User) -> Mail:
    names = {"class": enrolment.klass.name, "teacher": one_line(by.name)}
    advice = _(
        "%(teacher)s invites you to the class “%(class)s” on Kavra. This link is for you alone. It "
        "works once, within 14 days."
    )
    subject, link = _("Invitation to “%(class)s”") % names, outbox.link_to("invitation", token)
    return outbox.compose(enrolment.email, subject, advice % names, link)


@transaction.atomic
def invite_by_mail(klass: Class, by: User, only: Enrolment | None = None) -> int:
    """Returns the number of mails. Raises Refused.

    For a whole class it skips those whose mail is less than a day old, so a second click is safe.
    """
    klass.lock()
    waiting = unclaimed_enrolments(klass).exclude(email="")
    recent = Invitation.objects.filter(
        mailed=True, expires_at__gt=timezone.now() + LIFETIME - timedelta(days=1)
    )
    found = waiting.filter(pk=only.pk) if only else waiting.exclude(invitations__in=recent)
    if not (enrolments := list(found)) or not outbox.is_on():
        raise Refused(_("Everyone who has an address has an account, or was sent a link today."))
    tokens = _issue(enrolments, by, mailed=True)
    outbox.enqueue(_as_mail(*pair, by) for pair in zip(enrolments, tokens, strict=True))
    record(by, Action.INVITATIONS_MAILED, klass=klass, about=only, count=len(enrolments))
    return len(enrolments)


@transaction.atomic
def cancel(klass: Class, by: User, enrolment: Enrolment | None = None) -> None:
    """Deletes the invitations of one enrolment, or of the whole class."""
    made = (
        enrolment.invitations.all()
        if enrolment
        else Invitation.objects.filter(enrolment__klass=klass)
    )
    if made.delete()[0]:
        record(by, Action.INVITATIONS_CANCELLED, klass=klass, about=enrolment)


def invited_enrolment(token: str) -> Enrolment | None:
    opened = _valid_invitations().filter(links.matches_token(token)).values("enrolment")
    return Enrolment.objects.filter(pk__in=opened, user=None, dropped=False).first()


def usable_email(claimed: str, made_up_host: str) -> str:
    """Returns the address that another system gave, or a made-up one. Every account needs one."""
    made_up = f"{secrets.token_hex(12)}@{made_up_host}"
    try:
        validate_email(claimed)
    except ValidationError:
        return made_up
    return claimed if len(claimed) <= MAX_EMAIL_LENGTH else made_up


def unused_email(email: str) -> str:
    """Returns the address, or a variant such as ada+2@example.org if an account already has it.

    The address is never taken away from that account, or anyone who can edit a roster could lock
    anyone out.
    """
    mailbox, _at, host = email.rpartition("@")
    choices = (f"{mailbox}+{n}@{host}" if n > 1 else email for n in count(1))
    return email and next(each for each in choices if not User.objects.filter(email=each).exists())


def _locked_enrolment(token: str) -> Enrolment:
    enrolment = invited_enrolment(token)
    # Checks again under the lock, in case two requests use the link at once.
    if not (enrolment and lock_and_reload(enrolment) and invited_enrolment(token)):
        raise Refused(_("This link no longer works"))
    return enrolment


@transaction.atomic
def accept(token: str, user: User, *, made_account: bool = False) -> Enrolment:
    """Gives the invitation's enrolment to the user. Raises Refused.

    `made_account` records that the link created the account. Only then may staff reset its
    password.
    """
    enrolment = _locked_enrolment(token)
    if enrolment.klass.staff.filter(user=user).exists():
        raise Refused(_("You are on this class's staff. Pass the link on to the learner."))
    was_mailed = Invitation.objects.filter(links.matches_token(token), mailed=True).exists()
    if was_mailed and user.email == enrolment.email.lower():
        User.objects.filter(pk=user.pk).update(address_proven=True)
    if own := enrolment.klass.enrolments.filter(user=user).first():
        if own.listed:
            message = _("Your account has a place in this class already, as %(name)s.")
            raise Refused(message % {"name": own.name})
        merge(enrolment, own, user)
    attach_account(enrolment, user, made_account=made_account)
    record(user, Action.INVITATION_ACCEPTED, about=enrolment)
    return enrolment


def create_account(email: str, name: str, password: str, then: Callable[[User], object]) -> User:
    """Creates an account and calls `then` with it.

    If `then` fails, no account is kept. Raises Refused.
    """
    user = User(email=email.lower(), name=name)
    # Hashing is slow, so it happens before taking a lock that a whole class may be waiting for.
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
            then(user)
    except IntegrityError:
        raise Refused(_("Another account has this address. Choose a different one.")) from None
    return user
