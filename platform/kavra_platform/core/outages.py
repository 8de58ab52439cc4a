"""Recognises errors caused by an outage, such as a full disk, so that pages can reply 503."""

import errno
from enum import Enum

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

RETRY_AFTER = {"Retry-After": "5"}
# SQLite's names, and PostgreSQL's SQLSTATE.
DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100")
# Both drivers also raise OperationalError for a query that is wrong or too large.
BAD_QUERY = ("SQLITE_ERROR", "SQLITE_TOOBIG", "54")


class Outage(Enum):
    DATABASE = "database"
    DISK = "disk"

    @property
    def message(self) -> str:
        if self is Outage.DISK:
            return _("The site's disk is full, so nothing can be saved. Try again in a while.")
        return _("The database is out of reach. Try again in a moment.")


def find_outage(error: BaseException | None) -> Outage | None:
    """Searches the whole chain of errors, since cleaning up after a full disk often fails too."""
    found = None
    while error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return Outage.DISK
        if isinstance(error, OperationalError | InterfaceError):
            cause = error.__cause__
            code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
            if code in DISK_FULL:
                return Outage.DISK
            if not str(code).startswith(BAD_QUERY):
                found = Outage.DATABASE
        error = error.__context__
    return found


class Unavailable(HttpResponse):
    """The 503 page."""

    status_code = 503

    def __init__(self, request: HttpRequest, outage: Outage) -> None:
        context = {"message": outage.message, "was_sent": request.method == "POST"}
        super().__init__(render_to_string("503.html", context), headers=RETRY_AFTER)
        self.outage = outage
