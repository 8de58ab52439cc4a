"""Finds who made each stored invitation link, so that it ends if they leave the staff.

A link was stored just after its audit entry, under the roster's lock. One whose maker is unknown,
or has left already, gets none, and works until it expires.
"""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q

LASTS = timedelta(days=14)


def find_makers(apps: Any, _editor: Any) -> None:
    Entry, Staff = apps.get_model("audit", "Entry"), apps.get_model("classes", "Staff")
    links = apps.get_model("roster", "Invitation").objects
    making = Q(action="Made an invitation link") | Q(action="Made invitation links: %(count)s")
    for klass, expiry in set(links.values_list("enrolment__klass", "expires_at")):
        made_at = expiry - LASTS
        entries = Entry.objects.filter(
            making, klass=klass, at__range=(made_at - timedelta(minutes=1), made_at)
        )
        entry = entries.order_by("pk").last()
        maker = entry and entry.by
        if (
            maker
            and maker.is_active
            and (maker.is_superuser or Staff.objects.filter(klass=klass, user=maker).exists())
        ):
            links.filter(enrolment__klass=klass, expires_at=expiry).update(by=maker)


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial"), ("roster", "0002_join_requests_and_link_makers")]

    operations = [migrations.RunPython(find_makers)]
