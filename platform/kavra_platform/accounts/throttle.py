"""Limits password guesses and sign-ups. The counts are in the database, so they hold across
processes and restarts.
"""

import unicodedata
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from allauth.account.adapter import get_adapter
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .browsers import remembered_sign_in
from .models import Attempt, User

MINUTES_5, HOUR, DAY = timedelta(minutes=5), timedelta(hours=1), timedelta(days=1)
GUESSES = 'SELECT * FROM accounts_attempt WHERE "key" = %s'


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    within: timedelta

    def key(self, subject: str) -> str:
        spelling = unicodedata.normalize("NFKC", subject).casefold()
        # Hashed, since people type passwords into the wrong field.
        return salted_hmac(self.name, spelling, algorithm="sha256").hexdigest()


# A browser that has signed in to the account has its own count, which no stranger can use up.
GUESSES_IN_BROWSER = Throttle("password, known browser", 10, MINUTES_5)
GUESSES_IN_ALL_BROWSERS = Throttle("password, all known browsers", 100, MINUTES_5)
# Other browsers are counted by account and network, so that one network cannot lock an account.
GUESSES_FROM_NETWORK = Throttle("password, network", 10, MINUTES_5)
HOURLY_GUESSES_FROM_NETWORK = Throttle("password, network, hour", 30, HOUR)
GUESSES_FROM_ALL_NETWORKS = Throttle("password, all networks", 120, HOUR)

ACCESS_CODE_GUESSES = Throttle("access code", 15, MINUTES_5)

# Anyone can ask for these, so they must not fill a stranger's mailbox.
MAILS_TO_ADDRESS = Throttle("mail, address", 5, HOUR)
MAILS_FROM_NETWORK = Throttle("mail, network", 2000, DAY)
POSTS_BY_LEARNER = Throttle("posts", 60, HOUR)

# A class gets in by its join link even if a script runs on its own network.
SIGN_UPS_BY_JOIN_CODE = Throttle("sign-up, join code", 1500, 30 * DAY)
# The largest lecture hall fits behind one address, and cannot use up the site's count.
SIGN_UPS_FROM_NETWORK = Throttle("sign-up, network", 1500, DAY)
MONTHLY_SIGN_UPS_FROM_NETWORK = Throttle("sign-up, network, month", 3000, 30 * DAY)
SIGN_UPS_ON_SITE = Throttle("sign-up, site", 5000, DAY)
# A reserve for each network's first few, so that a few busy networks shut nobody else out.
RESERVED_SIGN_UPS_FROM_NETWORK = Throttle("sign-up, reserve, network", 10, DAY)
RESERVED_SIGN_UPS_ON_SITE = Throttle("sign-up, reserve, site", 5000, DAY)


def _count_attempt(subjects: dict[Throttle, str]) -> QuerySet[Attempt] | None:
    """Counts one attempt against every throttle, and returns the stored rows.

    If any throttle is full, it counts nothing and returns None.
    """
    now = timezone.now()
    Attempt.objects.filter(expires_at__lte=now).delete()
    keys = {throttle: throttle.key(subject) for throttle, subject in subjects.items()}
    # Stored before they are counted, so that requests that come together cannot all pass.
    rows = Attempt.objects.bulk_create(
        Attempt(key=key, expires_at=now + throttle.within) for throttle, key in keys.items()
    )
    stored = Attempt.objects.filter(pk__in=[row.pk for row in rows])
    if all(Attempt.objects.filter(key=key).count() <= each.limit for each, key in keys.items()):
        return stored
    stored.delete()
    return None


def _network(request: HttpRequest) -> str:
    """Returns the client's IPv4 address, or its IPv6 /48, since one customer may hold all of it."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address.packed, 48), strict=False))
    return str(address)


def count_password_guess(request: HttpRequest, email: str) -> QuerySet[Attempt] | None:
    """Counts a guess, or returns None if there have been too many.

    The caller deletes the returned rows if the password turns out to be right.
    """
    user = User.objects.filter(email=email.lower()).first()
    if user and (sign_in := remembered_sign_in(request, user)):
        if not sign_in.has_password_of(user):
            # Whoever had an earlier password may have kept many cookies, so those share a count.
            return _count_attempt({GUESSES_IN_BROWSER: f"{user.pk} earlier password"})
        browser = f"{user.pk} {sign_in.session}"
        return _count_attempt({GUESSES_IN_BROWSER: browser, GUESSES_IN_ALL_BROWSERS: str(user.pk)})
    source = f"{_network(request)} {email}"
    return _count_attempt(
        {
            GUESSES_FROM_NETWORK: source,
            HOURLY_GUESSES_FROM_NETWORK: source,
            GUESSES_FROM_ALL_NETWORKS: email,
        }
    )


def allows_access_code(user: User, *, is_right: bool) -> bool:
    """Counts a wrong guess at an exam's code. Returns False once there have been too many."""
    if not is_right:
        return _count_attempt({ACCESS_CODE_GUESSES: str(user.pk)}) is not None
    # Plain SQL and no write, since a whole class comes at once.
    guesses = Attempt.objects.raw(GUESSES, [ACCESS_CODE_GUESSES.key(str(user.pk))])
    return sum(each.expires_at > timezone.now() for each in guesses) < ACCESS_CODE_GUESSES.limit


def count_mail(request: HttpRequest, address: str) -> bool:
    """Counts a request for a mail with a link, or returns False if there have been too many."""
    return bool(_count_attempt({MAILS_TO_ADDRESS: address, MAILS_FROM_NETWORK: _network(request)}))


def count_post(learner: User) -> bool:
    return bool(_count_attempt({POSTS_BY_LEARNER: str(learner.pk)}))


def count_sign_up(request: HttpRequest, join_code: str = "") -> bool:
    """Counts a sign-up, or returns False if there have been too many."""
    if join_code and _count_attempt({SIGN_UPS_BY_JOIN_CODE: join_code}):
        return True
    network = _network(request)
    own = {SIGN_UPS_FROM_NETWORK: network, MONTHLY_SIGN_UPS_FROM_NETWORK: network}
    reserve = {RESERVED_SIGN_UPS_FROM_NETWORK: network, RESERVED_SIGN_UPS_ON_SITE: ""}
    return bool(_count_attempt(own | {SIGN_UPS_ON_SITE: ""}) or _count_attempt(own | reserve))
