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
        if not (item or sending.due_scores().filter(line_item__course__platform=platform).exists()):
            continue
        # One slot at a time calls an LMS. More would take CPU from verdicts, and be throttled.
        own, pause = Platform.objects.filter(pk=platform.pk), timedelta()
        taken_until = timezone.now() + sending.LEASE
        if own.filter(paused_until__lte=timezone.now()).update(paused_until=taken_until):
            try:
                with Connector(platform) as connector:
                    if item:
                        line_items.find(item, connector)
                    pause = sending.send_due_scores(platform, connector, stopping)
            finally:
                own.update(paused_until=timezone.now() + pause)
