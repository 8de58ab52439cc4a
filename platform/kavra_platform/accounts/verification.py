"""Checks that an account belongs to the owner of its email address. Signing up is no proof."""

from django.conf import settings

from .models import User


def campus_verified(user: User) -> bool:
    """Whether the campus's sign-in provider has verified the account's address."""
    if not (campus := settings.KAVRA_CAMPUS):
        return False
    return any(
        identity.provider == campus.issuer
        and identity.extra_data.get("email_verified")
        and identity.extra_data.get("email") == user.email
        for identity in user.socialaccount_set.all()  # type: ignore[attr-defined]
    )


def is_proven(user: User) -> bool:
    """Whether the account may be given rights directly, without an invitation link."""
    return user.is_active and (user.is_superuser or user.address_proven or campus_verified(user))
