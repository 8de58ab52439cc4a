"""Password reset links, which staff create and pass on to a learner."""

from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..accounts.tokens import digest, new_token
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Enrolment
from ..core.addresses import public_address
from ..core.exceptions import Refused
from . import links
from .models import JoinRequest, Reset

LIFETIME = timedelta(hours=24)


def _is_plain_learner(user: User) -> bool:
    has_rights = user.is_staff or user.may_author or user.may_teach
    return not (has_rights or user.staff_roles.exists() or user.owned_courses.exists())


def _enrolments_that_made_account(staff: User, user: User) -> QuerySet[Enrolment]:
    return user.enrolments.filter(made_account=True, dropped=False, klass__staff__user=staff)


def _staffs_every_class_of(staff: User, user: User) -> bool:
    """Tells whether `staff` works in every class that has, or may soon have, the user's grades.

    That includes classes that dropped the user, and those that they have asked to join.
    """
    staffed = staff.staff_roles.values("klass")
    waiting = user.join_requests.filter(state=JoinRequest.State.WAITING)
    return not any(rows.exclude(klass__in=staffed).exists() for rows in (user.enrolments, waiting))


def may_reset(by: User, user: User) -> bool:
    if not by.is_active or user.is_guest:
        return False
    return by.is_superuser or (
        _is_plain_learner(user)
        and _enrolments_that_made_account(by, user).exists()
        and _staffs_every_class_of(by, user)
    )


def lapsed_links(maker: User) -> QuerySet[Reset]:
    """Returns the links that this person created and no longer has the right to create."""
    made = Reset.objects.filter(by=maker).select_related("user")
    return made.filter(pk__in=[reset.pk for reset in made if not may_reset(maker, reset.user)])


@transaction.atomic
def reset_link(request: HttpRequest, by: User, user: User) -> str:
    """Returns a new link, which replaces the account's earlier one, and logs it. Raises Refused."""
    if not may_reset(by, user):
        raise Refused(_("Only a site admin can reset this account's password."))
    if not user.is_active:
        raise Refused(_("This account is deactivated. Only a site admin can reactivate it."))
    token = new_token()
    fields = {
        "by": by,
        "digest": digest(token),
        "expires_at": timezone.now() + LIFETIME,
        "password_mark": user.get_session_auth_hash(),
    }
    Reset.objects.update_or_create(user=user, defaults=fields)
    enrolment = _enrolments_that_made_account(by, user).first()
    record(by, Action.RESET_LINK_MADE, about=enrolment or user)
    return public_address(request, "password_reset", token)


def reset_for(token: str) -> Reset | None:
    """Returns the valid reset that has this token, if any.

    Its creator's rights are checked again, as the learner may have joined another class or become a
    teacher.
    """
    reset = Reset.objects.filter(links.matches_token(token), user__is_active=True).first()
    if reset and reset.password_mark == reset.user.get_session_auth_hash():
        return reset if may_reset(reset.by, reset.user) else None
    return None


@transaction.atomic
def set_password(token: str, password: str) -> User | None:
    """Sets the password and deletes the link.

    This also ends the account's sessions and API tokens.
    """
    reset = reset_for(token)
    if not reset or not Reset.objects.filter(links.matches_token(token)).delete()[0]:
        return None
    user = reset.user
    user.set_password(password)
    # Staff could use the link themselves, so the address no longer counts as verified.
    user.address_proven &= reset.by.is_superuser
    user.save(update_fields=["password", "address_proven"])
    # For the same reason, disconnect the campus account, which would verify the address.
    SocialAccount.objects.filter(user=user).delete()
    enrolment = _enrolments_that_made_account(reset.by, user).first()
    record(user, Action.PASSWORD_RESET, about=enrolment or user)
    return user
