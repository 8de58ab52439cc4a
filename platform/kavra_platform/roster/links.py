"""What invitations and password resets share."""

from django.db.models import Q
from django.utils import timezone

from ..accounts.tokens import digest


def opened_by(token: str) -> Q:
    return Q(digest=digest(token), expires_at__gt=timezone.now())
