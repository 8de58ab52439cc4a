"""Stores notifications, and mails them to those who want that."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import translation
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..accounts.verification import is_proven
from ..classes.models import Class, Enrolment
from ..mail import outbox
from ..mail.models import Mail
from .addresses import unsubscribe_token
from .models import Notification


def _recipients(ids: set[int]) -> dict[int, User]:
    """The same rule as `addresses.gets_notices`, for many people at once."""
    listed = Enrolment.objects.filter(
        user=OuterRef("pk"), listed=True, email__iexact=OuterRef("email")
    )
    willing = User.objects.filter(pk__in=ids, wants_notices=True, is_active=True)
    found = willing.annotate(is_listed=Exists(listed)).prefetch_related("socialaccount_set")
    return {user.pk: user for user in found if user.is_listed or is_proven(user)}


def _as_mail(notification: Notification, user: User) -> Mail:
    with translation.override(user.language or settings.LANGUAGE_CODE):
        leave = outbox.link_to("unsubscribe", unsubscribe_token(user))
        return outbox.compose(
            user.email,
            f"[{notification.klass}] {notification}",
            f"{notification}. {notification.why}".strip(),
            notification.text,
            settings.KAVRA_SITE_URL + notification.path,
            _("To get no more notices by mail: %(link)s") % {"link": leave},
            unsubscribe_url=leave,
        )


def send(notifications: Iterable[Notification]) -> None:
    stored = Notification.objects.bulk_create(notifications, batch_size=500)
    if stored and outbox.is_on():
        users = _recipients({each.user_id for each in stored})
        outbox.enqueue(_as_mail(n, users[n.user_id]) for n in stored if n.user_id in users)


def notify(
    klass: Class, users: Iterable[int | None], kind: str, title: Any, path: str, text: str = ""
) -> None:
    """Tells several people the same thing. `title` is a string, or a map from language to one."""
    alike = {"klass": klass, "kind": kind, "values": {"title": title}, "path": path, "text": text}
    send(Notification(user_id=pk, **alike) for pk in users if pk)
