"""The lookup that invitation links and password reset links share."""

from django.db.models import Q
from django.utils import timezone

from ..accounts.tokens import digest


def matches_token(token: str) -> Q:
    """Selects the link that has this token, unless it has expired."""
    return Q(digest=digest(token), expires_at__gt=timezone.now())
