"""Finds the account of a person in an LMS, by issuer and subject and never by address."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..audit.models import Entry
from ..classes.models import Enrolment
from ..core.exceptions import Refused
from ..roster.invitations import unused_email, usable_email
from .models import Identity, Platform


def account_of(platform: Platform, subject: str) -> User | None:
    own = {"lms_identities__issuer": platform.issuer, "lms_identities__subject": subject}
    return User.objects.filter(**own).first()


def may_be_mistaken(user: User, place: Enrolment | None, *, is_linked: bool) -> bool:
    """Whether to ask again for an account, though this one is connected.

    A learner cannot bring this about, since another account would give them new attempts.
    """
    if not is_linked:
        is_used = user.enrolments.exists() or user.staff_roles.exists()
        return not (is_used or user.may_teach or _has_own_sign_in(user))
    if not place or place.dropped or place.user_id == user.pk:
        return False
    detached = Entry.objects.filter(action=Action.ACCOUNT_DETACHED, enrolment=place, user=user)
    return bool(place.user_id) or detached.exists()


def connect(platform: Platform, subject: str, user: User) -> None:
    """Call it only for someone who is signed in as that user. Raises Refused."""
    try:
        with transaction.atomic():
            Identity.objects.update_or_create(
                issuer=platform.issuer, subject=subject, defaults={"user": user}
            )
            record(user, Action.LMS_ACCOUNT_CONNECTED, about=user, lms=platform.name)
    except IntegrityError:
        raise Refused(_("This account is connected to someone else in that LMS.")) from None


def create_account(platform: Platform, subject: str, name: str, email: str) -> User:
    """Makes an account with no password and no rights. Raises Refused."""
    email = unused_email(usable_email(email.lower(), "lms.invalid"))
    try:
        with transaction.atomic():
            user = User.objects.create_user(email, name=name or email.partition("@")[0][:150])
            Identity.objects.create(issuer=platform.issuer, subject=subject, user=user)
    except IntegrityError:
        # Two tabs were opened at once.
        if made := account_of(platform, subject):
            return made
        raise Refused(_("This launch has expired.")) from None
    return user


def _has_own_sign_in(user: User) -> bool:
    has_campus: bool = user.socialaccount_set.exists()  # type: ignore[attr-defined]
    return user.has_usable_password() or has_campus


def needs_own_sign_in(user: User, platform: Platform) -> bool:
    """Whether the account has rights that its LMS did not give.

    An LMS's admins can act as any of its users, and must not get those rights by a launch.
    """
    elsewhere = user.staff_roles.exclude(klass__lms_course__platform__issuer=platform.issuer)
    has_site_rights = user.is_staff or user.may_author or user.may_teach
    # A teacher who has only the LMS to sign in with may have copied a class that is not linked yet.
    return has_site_rights or (_has_own_sign_in(user) and elsewhere.exists())


def disconnect_all(user: User, **_signal: object) -> None:
    """Runs on a password change, as whoever had the account before may have connected theirs."""
    Identity.objects.filter(user=user).delete()
