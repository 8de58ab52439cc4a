"""Personal tokens: making one, and finding whose a request's is."""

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

# Tells a person, or a scanner of repositories, what a leaked one is.
PREFIX = "kavra_"
MOST = 20
# Otherwise every read would be a write.
USE_NOTED_EVERY = timedelta(minutes=1)


@transaction.atomic
def issue(user: User, name: str) -> str:
    """Gives the secret, which cannot be had again. Raises Refused."""
    user.lock()
    if user.tokens.filter(name=name).exists():
        raise Refused(_("You have a token of this name. Revoke it, or choose another name."))
    if user.tokens.count() >= MOST:
        raise Refused(_("You have %(most)s tokens. Revoke one first.") % {"most": MOST})
    secret = PREFIX + new_token()
    user.tokens.create(name=name, digest=digest(secret))
    return secret


class Call(HttpRequest):
    """A request that a token has let in."""

    auth: User


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        live = Token.objects.filter(digest=digest(token.strip()), user__is_active=True)
        if not (found := live.select_related("user").first()):
            return None
        now = timezone.now()
        if not found.used_at or now - found.used_at > USE_NOTED_EVERY:
            Token.objects.filter(pk=found.pk).update(used_at=now)
        return found.user
