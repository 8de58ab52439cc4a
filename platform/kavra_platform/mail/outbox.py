"""Puts mail in the queue, in the transaction of the change that it tells of."""

from collections.abc import Iterable

from django.conf import settings
from django.urls import reverse

from ..core.text import one_line
from .models import Mail


def is_on() -> bool:
    return bool(settings.KAVRA_MAIL)


def link_to(route: str, *arguments: object) -> str:
    """Returns an absolute URL. It never comes from a request, whose Host anyone can choose."""
    return f"{settings.KAVRA_SITE_URL}{reverse(route, args=arguments)}"


def compose(to: str, subject: str, *paragraphs: str, unsubscribe_url: str = "") -> Mail:
    body = "\n\n".join(filter(None, paragraphs)).replace("\0", "")
    return Mail(to=to, subject=one_line(subject)[:200], body=body, unsubscribe_url=unsubscribe_url)


def enqueue(mails: Iterable[Mail]) -> None:
    if is_on():
        # Simulated learners, and accounts without an address, have made-up ones under .invalid.
        real = (mail for mail in mails if mail.to and not mail.to.endswith(".invalid"))
        Mail.objects.bulk_create(real, batch_size=500)
