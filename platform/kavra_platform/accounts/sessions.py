"""Django's sessions in the database, read with plain SQL since every request reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

WITH_KEY = "SELECT * FROM django_session WHERE session_key = %s"


# Its name is part of what signs the stored sessions.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = list(Session.objects.raw(WITH_KEY, [self.session_key]))
        if found and found[0].expire_date > timezone.now():
            return self.decode(found[0].session_data)
        return super().load()
