"""Tells whether the site can grade. Each slot with a working sandbox keeps a heartbeat row."""

import socket
import uuid
from datetime import timedelta

import redis
from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from .models import Heartbeat

HEARTBEAT_LIFETIME = timedelta(seconds=10)
# Plain SQL, since a busy site runs it for every answer.
SLOT_COUNTS = "SELECT (SELECT count(*) FROM grading_heartbeat), count(lease) FROM grading_ticket"


def report(slot: uuid.UUID, *, ready: bool) -> None:
    own = Heartbeat.objects.filter(pk=slot)
    if not ready:
        own.delete()
    elif not own.update(seen_at=Now()):
        Heartbeat.objects.filter(seen_at__lt=Now() - HEARTBEAT_LIFETIME).delete()
        Heartbeat.objects.create(slot=slot, host=socket.gethostname(), seen_at=Now())


def forget_this_host() -> None:
    """Deletes the heartbeats of this host's previous run, which would make it look ready."""
    Heartbeat.objects.filter(host=socket.gethostname()).delete()


def ready_slots() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__gte=Now() - HEARTBEAT_LIFETIME)


def slot_counts() -> tuple[int, int]:
    """Returns the number of slots, which may include dead ones, and the number of busy slots."""
    with connection.cursor() as cursor:
        cursor.execute(SLOT_COUNTS)
        slots, busy = cursor.fetchone()
    return slots, busy


def host_is_ready() -> bool:
    return ready_slots().filter(host=socket.gethostname()).exists()


def broker_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.KAVRA_BROKER_URL, socket_timeout=1, socket_connect_timeout=1, retry=None
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
