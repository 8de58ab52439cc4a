"""What a slot does for LTI every few seconds, on the thread that grades nothing."""

import threading
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from .models import Change, Launch, LineItem, LinkedCourse, Platform

KEEP_LAUNCHES = timedelta(hours=1)


def send_grades(stopping: threading.Event | None = None, **_signal: object) -> None:
    if not (platforms := list(Platform.objects.all())):
        return
    # Here, so that a slot of a site with no LMS never loads the LTI library.
    from . import line_items, outbox, sending
    from .services import Connector

    now, stopping = timezone.now(), stopping or threading.Event()
    orphans = Change.objects.exclude(course__in=LinkedCourse.objects.values("pk"))
    for stale in (Launch.objects.filter(created_at__lt=now - KEEP_LAUNCHES), orphans):
        if stale.exists():
            stale.delete()
    is_due = Q(pk__in=Change.objects.values("course")) | Q(compare_at__lte=now)
    for course in LinkedCourse.objects.filter(is_due):
        outbox.compare(course, stopping)
    for platform in (each for each in platforms if each.paused_until <= now):
        unknown = LineItem.objects.filter(course__platform=platform, url="", due_at__lte=now)
        item = unknown.order_by("due_at").first()
        if item or sending.due_scores().filter(line_item__course__platform=platform).exists():
            with Connector(platform) as connector:
                if item:
                    line_items.find(item, connector)
                sending.send_due_scores(platform, connector, stopping)
