"""Creates personal tokens, and authenticates requests by them."""

from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from ..accounts.models import User
from ..accounts.tokens import digest, new_token
from ..core.exceptions import Refused
from .models import Token

# Lets a person or a secret scanner recognise a leaked token.
PREFIX = "kavra_"
MAX_TOKENS = 20
# `used_at` is updated only this often, or every read would be a write.
LAST_USED_PRECISION = timedelta(minutes=1)


@transaction.atomic
def issue(user: User, name: str) -> str:
    """Creates a token and returns its secret, which is not stored. Raises Refused."""
    user.lock()
    if user.tokens.filter(name=name).exists():
        raise Refused(_("You have a token of this name. Revoke it, or choose another name."))
    if user.tokens.count() >= MAX_TOKENS:
        raise Refused(_("You have %(most)s tokens. Revoke one first.") % {"most": MAX_TOKENS})
    secret = PREFIX + new_token()
    user.tokens.create(name=name, digest=digest(secret))
    return secret


class TokenRequest(HttpRequest):
    """A request that was authenticated by a token."""

    auth: User


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        live = Token.objects.filter(digest=digest(token.strip()), user__is_active=True)
        if not (found := live.select_related("user").first()):
            return None
        now = timezone.now()
        if not found.used_at or now - found.used_at > LAST_USED_PRECISION:
            Token.objects.filter(pk=found.pk).update(used_at=now)
        return found.user
