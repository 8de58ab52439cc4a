"""Lets a request be sent to its end, even if it was refused without being read.

Otherwise the connection breaks under the sender, who sees a proxy's error and not our page.
"""

from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

PIECE = 2**16
MOST_BYTES = 200 * 2**20


def discarding_what_is_unread(application: WSGIApplication) -> WSGIApplication:
    def patient(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = application(environ, start_response)
        with suppress(ValueError, OSError):
            if PIECE < int(environ.get("CONTENT_LENGTH") or 0) <= MOST_BYTES:
                while environ["wsgi.input"].read(PIECE):
                    pass
        return response

    return patient
