"""Keeps a link valid only while its creator still has the right to create it."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Staff
from ..roster import invitations, password_resets
from .models import RightsInvitation


def open_rights_invitations() -> QuerySet[RightsInvitation]:
    teaches = Q(klass__staff__user=F("by"), klass__staff__role=Staff.Role.TEACHER)
    allowed = RightsInvitation.objects.filter(Q(by__is_superuser=True) | teaches)
    return RightsInvitation.objects.filter(
        pk__in=allowed, by__is_active=True, expires_at__gt=timezone.now()
    )


def revoke_lapsed_links(maker: User, by: User, klass: Class | None = None) -> None:
    """Deletes links after their creator lost a right, so that regaining it cannot revive them."""
    maker = User.objects.get(pk=maker.pk)
    for_rights = RightsInvitation.objects.filter(by=maker).exclude(pk__in=open_rights_invitations())
    count = 0
    for links in (invitations.lapsed_links(maker), password_resets.lapsed_links(maker), for_rights):
        count += links.filter(expires_at__gt=timezone.now()).delete()[0]
    if count:
        action = Action.LINKS_ENDED
        record(by, action, klass=klass, about=maker, count=count)
