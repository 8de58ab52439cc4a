"""Requests to an LMS, with what the LTI library leaves out: limits on where, how long, how much."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.metadata import version
from typing import Any
from urllib.parse import urljoin

import requests
import urllib3
from django.utils.translation import gettext as _
from requests.adapters import HTTPAdapter

from ..core import pool
from ..core.exceptions import Refused
from .models import Platform
from .origins import is_registered, not_registered

TIMEOUT_SECONDS = 10
MAX_BYTES = 20 * 2**20
MAX_PAGES = 500
MAX_PAGING_SECONDS = 60


def _body_of(response: requests.Response, deadline: float) -> io.BytesIO:
    body = io.BytesIO()
    try:
        with closing(response):
            while chunk := response.raw.read1(2**16, decode_content=True):
                body.write(chunk)
                if body.tell() > MAX_BYTES or time.monotonic() > deadline:
                    raise requests.Timeout("The answer is too long or too slow.")
    except urllib3.exceptions.HTTPError as error:
        raise requests.ConnectionError(error) from error
    body.seek(0)
    return body


class _Adapter(HTTPAdapter):
    """Every request passes through here, also one that follows a redirect."""

    def __init__(self, platform: Platform) -> None:
        super().__init__()
        self._platform = platform

    def send(self, request: Any, *args: Any, **options: Any) -> requests.Response:
        if not is_registered(self._platform, request.url):
            raise Refused(not_registered(request.url))
        pool.release()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        options["timeout"] = TIMEOUT_SECONDS
        response = super().send(request, *args, **options)
        response.raw = _body_of(response, deadline)
        # The library finds the next page only if `rel` is quoted, and comes first.
        if following := response.links.get("next"):
            response.headers["Link"] = f'<{urljoin(request.url, following["url"])}>; rel="next"'
        return response


def session_for(platform: Platform) -> requests.Session:
    """Its requests raise Refused for an origin that is not registered."""
    session = requests.Session()
    session.headers["User-Agent"] = f"Kavra/{version('kavra')}"
    session.max_redirects = 2
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Adapter(platform))
    return session


def paged(page_at: Callable[[str], tuple[list[Any], str | None]], first: str) -> Iterator[Any]:
    """Yields the entries of every page. Raises Refused if the pages do not end."""
    url: str | None = first
    seen, deadline = set[str](), time.monotonic() + MAX_PAGING_SECONDS
    while url:
        if url in seen or len(seen) >= MAX_PAGES or time.monotonic() > deadline:
            raise Refused(_("The LMS's list has too many pages, or takes too long."))
        seen.add(url)
        entries, url = page_at(url)
        yield from entries
