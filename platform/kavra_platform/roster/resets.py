"""Links that let their holder choose an account's password."""

from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..accounts.hashed import digest, new_token
from ..accounts.models import User
from ..audit.log import record
from ..classes.models import Enrolment
from ..edge.addresses import public_address
from ..refused import Refused
from . import links
from .models import Reset

LASTS = timedelta(hours=24)


def _is_plain_learner(user: User) -> bool:
    has_rights = user.is_staff or user.may_author or user.may_teach
    return not (has_rights or user.staff_roles.exists() or user.owned_courses.exists())


def _made_by_class_of(staff: User, user: User) -> QuerySet[Enrolment]:
    return user.enrolments.filter(made_account=True, dropped=False, klass__staff__user=staff)


def may_reset(by: User, user: User) -> bool:
    if not by.is_active or user.is_guest:
        return False
    return by.is_superuser or (_is_plain_learner(user) and _made_by_class_of(by, user).exists())


@transaction.atomic
def reset_link(request: HttpRequest, by: User, user: User) -> str:
    """Ends any earlier link for the account, and writes to the audit log. Raises Refused."""
    if not may_reset(by, user):
        raise Refused(_("Only a site admin can reset this account's password."))
    if not user.is_active:
        raise Refused(_("This account is deactivated. Only a site admin can reactivate it."))
    token = new_token()
    fields = {
        "by": by,
        "digest": digest(token),
        "expires_at": timezone.now() + LASTS,
        "password_mark": user.get_session_auth_hash(),
    }
    Reset.objects.update_or_create(user=user, defaults=fields)
    place = _made_by_class_of(by, user).first()
    record(by, gettext_noop("Made a password reset link"), about=place or user)
    return public_address(request, "password_reset", token)


def open_reset(token: str) -> Reset | None:
    """Rights are checked anew: the learner may have become a teacher since the link was made."""
    reset = Reset.objects.filter(links.opened_by(token), user__is_active=True).first()
    if reset and reset.password_mark == reset.user.get_session_auth_hash():
        return reset if may_reset(reset.by, reset.user) else None
    return None


@transaction.atomic
def set_password(token: str, password: str) -> User | None:
    """Uses the link up. The new password ends all the account's sessions."""
    reset = open_reset(token)
    if not reset or not Reset.objects.filter(links.opened_by(token)).delete()[0]:
        return None
    user = reset.user
    user.set_password(password)
    user.save(update_fields=["password"])
    # Whoever had the old password may have connected their own campus account, or made a token.
    SocialAccount.objects.filter(user=user).delete()
    user.tokens.all().delete()
    place = _made_by_class_of(reset.by, user).first()
    record(user, gettext_noop("Chose a password by a reset link"), about=place or user)
    return user
