"""Removes from request headers what would crash Django, some of it before any middleware runs."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

BOUNDARY = re.compile(r';\s*boundary\s*=\s*(?:"[^"]*"|[^;]*)', re.IGNORECASE)


def with_plain_headers(application: WSGIApplication) -> WSGIApplication:
    def plain(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if content_type := environ.get("CONTENT_TYPE"):
            # All is UTF-8. Django would use any codec that is named, also `hex` or `utf-7`.
            boundary = BOUNDARY.search(content_type)
            environ["CONTENT_TYPE"] = content_type.partition(";")[0] + (
                boundary[0] if boundary else ""
            )
        if cookies := environ.get("HTTP_COOKIE"):
            # It stands for NUL, by which PostgreSQL cannot look a session up.
            environ["HTTP_COOKIE"] = cookies.replace(r"\000", "_")
        return application(environ, start_response)

    return plain
