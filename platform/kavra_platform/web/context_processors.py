"""Gives every template what the page header needs."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from ..policy.class_access import has_classes
from ..study.guests import SESSION_KEY


def header(request: HttpRequest) -> dict[str, Any]:
    theme = request.COOKIES.get("theme")
    user = getattr(request, "user", None)
    return {
        "theme": theme if theme in ("light", "dark") else "",
        "signup_is_open": settings.KAVRA_SIGNUP,
        "has_campus": bool(settings.KAVRA_CAMPUS),
        "campus_name": settings.KAVRA_CAMPUS and settings.KAVRA_CAMPUS.name,
        "is_guest": SESSION_KEY in getattr(request, "session", ()),
        "has_mail": bool(settings.KAVRA_MAIL),
        "unread_count": lambda: user.notifications.filter(is_read=False).count() if user else 0,
        "has_classes": lambda: bool(user and user.is_authenticated and has_classes(user)),
    }
