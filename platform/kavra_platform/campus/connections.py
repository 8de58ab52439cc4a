"""Connects an account to a campus identity, and disconnects it."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..accounts.verification import campus_verified
from ..core.exceptions import Refused


def issuer() -> str:
    assert settings.KAVRA_CAMPUS
    return settings.KAVRA_CAMPUS.issuer


def connection_of(user: User) -> Any:
    return SocialAccount.objects.filter(user=user, provider=issuer()).first()


@transaction.atomic
def connect(user: User, identity: Any) -> None:
    """Connects the account to `identity`, a SocialAccount that may be unsaved. Raises Refused."""
    user.lock()
    if identity.pk and identity.user_id != user.pk:
        raise Refused(_("That campus account is connected to another account here."))
    if (own := connection_of(user)) and own != identity:
        raise Refused(_("Another campus account is connected already. Disconnect it first."))
    identity.user = user
    identity.save()


def disconnect_unverified(user: User, **_signal: object) -> None:
    """Runs on a password change, as whoever knew the old one may have connected their identity."""
    if not campus_verified(user):
        SocialAccount.objects.filter(user=user).delete()


def disconnect(user: User) -> None:
    """Removes the connection. Raises Refused if it is the only way to sign in."""
    if not user.has_usable_password():
        raise Refused(_("This is your only way to sign in, so it stays connected."))
    SocialAccount.objects.filter(user=user).delete()
