"""Has the slots load a lesson's libraries when it is opened, before its first answer comes."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models.functions import Now

from kavra_sandbox import LIBRARIES, Sandbox

from .models import WantedLibraries

# A request stands for this long, so a class that opens a lesson together makes few writes.
REQUEST_LIFETIME = timedelta(minutes=1)


def _recent() -> dict[str, datetime]:
    rows = WantedLibraries.objects.filter(wanted_at__gte=Now() - REQUEST_LIFETIME)
    return dict(rows.order_by("wanted_at").values_list("names", "wanted_at"))


def request(sets: Iterable[tuple[str, ...]]) -> None:
    """Asks every slot to load these sets of libraries, in this order."""
    if not (wanted := [" ".join(names) for names in dict.fromkeys(sets) if names]):
        return
    recent = _recent()
    for names in wanted:
        if names not in recent:
            # A lesson must still open when the disk is full.
            with suppress(DatabaseError), transaction.atomic():
                WantedLibraries.objects.update_or_create(names=names, defaults={"wanted_at": Now()})


class Warmer:
    """Passes each request on to one slot's sandbox, once."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._handled: dict[str, datetime] = {}

    def tick(self) -> None:
        for names, wanted_at in _recent().items():
            known = [name for name in names.split() if name in LIBRARIES]
            if self._handled.get(names) != wanted_at and self._sandbox.warm(known):
                self._handled[names] = wanted_at
