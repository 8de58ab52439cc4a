"""The link between an account here and one at the campus."""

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
    """`identity` is a SocialAccount, which may be new. Raises Refused."""
    user.lock()
    if identity.pk and identity.user_id != user.pk:
        raise Refused(_("That campus account is connected to another account here."))
    if (own := connection_of(user)) and own != identity:
        raise Refused(_("Another campus account is connected already. Disconnect it first."))
    identity.user = user
    identity.save()


def disconnect_unverified(user: User, **_signal: object) -> None:
    """On a change of password: whoever had the old one may have connected their own identity."""
    if not campus_verified(user):
        SocialAccount.objects.filter(user=user).delete()


def disconnect(user: User) -> None:
    """Raises Refused."""
    if not user.has_usable_password():
        raise Refused(_("This is your only way to sign in, so it stays connected."))
    SocialAccount.objects.filter(user=user).delete()
