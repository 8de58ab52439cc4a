"""Checks by mail that an address is its account's, and lets a person turn notices off."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..accounts.throttle import count_mail
from ..accounts.verification import is_proven
from ..mail import outbox

LIFETIME = timedelta(days=3)
# Mail programs take a colon for the end of a link more often than a dot.
_checks = signing.TimestampSigner(salt="address check", sep=".")
_unsubscribing = signing.Signer(salt="unsubscribe", sep=".")


def gets_notices(user: User) -> bool:
    """A mistyped address must not get someone's grades, so it needs a check or a roster."""
    listed = user.enrolments.filter(listed=True, email__iexact=user.email)
    return is_proven(user) or listed.exists()


def check_token(user: User) -> str:
    return _checks.sign_object([user.pk, user.email])


def send_address_check(request: HttpRequest, user: User) -> bool:
    """Returns False if too many mails were asked for."""
    if not count_mail(request, user.email):
        return False
    link = outbox.link_to("confirm_address", check_token(user))
    advice = _(
        "An account on Kavra has this address. If it is yours, open this link within three days "
        "to confirm it. Otherwise you can ignore this message."
    )
    outbox.enqueue([outbox.compose(user.email, _("Confirm your address"), advice, link)])
    return True


def check_new_address(request: HttpRequest, user: User, **_rest: object) -> None:
    if outbox.is_on() and not is_proven(user):
        send_address_check(request, user)


def is_check_for(user: User, token: str) -> bool:
    try:
        return bool(_checks.unsign_object(token, max_age=LIFETIME) == [user.pk, user.email])
    except signing.BadSignature:
        return False


def unsubscribe_token(user: User) -> str:
    return _unsubscribing.sign(str(user.pk))


def subscriber(token: str) -> User | None:
    try:
        return User.objects.filter(pk=_unsubscribing.unsign(token)).first()
    except signing.BadSignature:
        return None


def note_language(user: User, language: str = "", **_rest: object) -> None:
    language = language or get_language()
    if user.language != language:
        User.objects.filter(pk=user.pk).update(language=language)
