"""The one-time link that makes the first admin, so that no installation has a default password."""

from django.db import transaction
from django.db.models import QuerySet

from .models import SetupLink, User
from .tokens import digest, new_token


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def new_setup_token() -> str | None:
    """Returns a new token and ends any earlier one. Returns None once there is an admin."""
    SetupLink.objects.all().delete()
    if _has_admin():
        return None
    token = new_token()
    SetupLink.objects.create(digest=digest(token))
    return token


def valid_links(token: str) -> QuerySet[SetupLink]:
    links = SetupLink.objects.filter(digest=digest(token))
    return links.none() if _has_admin() else links


@transaction.atomic
def make_first_admin(token: str, *, email: str, name: str, password: str) -> User | None:
    deleted, _ = valid_links(token).delete()
    return User.objects.create_superuser(email, password, name=name) if deleted else None
