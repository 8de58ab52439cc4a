"""A signed cookie that lists the accounts that a browser has signed in to.

The cookie signs nobody in. It only gives the browser its own count of wrong passwords.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse

from .models import User
from .tokens import digest

COOKIE = "known_browser"
COOKIE_AGE = timedelta(days=365)
# A computer in a lab has many users. These fit in about a kilobyte.
MAX_ACCOUNTS = 40

Handler = Callable[[HttpRequest], HttpResponse]


def _short_hash(secret: str) -> str:
    return digest(secret)[:10]


class SignIn(NamedTuple):
    """One account in the cookie. `session` and `password` are short hashes.

    A session always gets the same hash, so deleting the cookie gives no new guesses.
    """

    user: str
    session: str
    password: str

    def has_password_of(self, user: User) -> bool:
        return self.password == _short_hash(user.get_session_auth_hash())


def _sign_ins(request: HttpRequest) -> list[SignIn]:
    """Returns the sign-ins in the request's cookie, newest first."""
    text = request.get_signed_cookie(COOKIE, default="", max_age=COOKIE_AGE)
    return [SignIn(*each.split(".")) for each in text.split("|")] if text else []


def remembered_sign_in(request: HttpRequest, user: User) -> SignIn | None:
    return next((each for each in _sign_ins(request) if each.user == str(user.pk)), None)


def remember_browser(get_response: Handler) -> Handler:
    """Middleware that sets the cookie. It must come before SessionMiddleware, which gives a new
    session its key.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        # After a server error, the session may be what could not be read.
        is_loaded = session.accessed and response.status_code < 500
        if not (is_loaded and SESSION_KEY in session and session.session_key):
            return response
        marks = _short_hash(session.session_key), _short_hash(session[HASH_SESSION_KEY])
        current, known = SignIn(session[SESSION_KEY], *marks), _sign_ins(request)
        if current not in known:
            kept = [current, *(each for each in known if each.user != current.user)]
            response.set_signed_cookie(
                COOKIE,
                "|".join(map(".".join, kept[:MAX_ACCOUNTS])),
                max_age=COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
