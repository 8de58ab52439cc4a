"""What invitations and password resets share."""

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from ..accounts.hashed import digest
from ..environment import public_url


def opened_by(token: str) -> Q:
    return Q(digest=digest(token), expires_at__gt=timezone.now())


def address(request: HttpRequest, route: str, token: str) -> str:
    """The public address, where there is one: staff may reach the site by another."""
    path, site = reverse(route, args=[token]), public_url()
    return site.geturl() + path if site else request.build_absolute_uri(path)
