"""Whether an account is known to belong to the owner of its address. Signing up shows nothing."""

from django.conf import settings

from .models import User


def campus_verified(user: User) -> bool:
    """Whether the connected campus identity has this address, as one that the campus verified."""
    if not (campus := settings.KAVRA_CAMPUS):
        return False
    return any(
        identity.provider == campus.issuer
        and identity.extra_data.get("email_verified")
        and identity.extra_data.get("email") == user.email
        for identity in user.socialaccount_set.all()  # type: ignore[attr-defined]
    )


def is_proven(user: User) -> bool:
    """Only such an account can be given rights without a link."""
    return user.is_active and (user.is_superuser or user.address_proven or campus_verified(user))
