"""The origins that an admin registered for an LMS. Kavra calls no others."""

from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from .models import Platform

DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """Returns the scheme, host and port, or "" if a browser might read the URL differently."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    if parts.scheme not in DEFAULT_PORTS or not host or {"@", "\\"} & set(parts.netloc):
        return ""
    origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
    return origin if port in (None, DEFAULT_PORTS[parts.scheme]) else f"{origin}:{port}"


def origins_of(platform: Platform) -> list[str]:
    urls = [*platform.origins.split(), platform.auth_url, platform.token_url, platform.jwks_url]
    return sorted(set(filter(None, map(origin_of, urls))))


def is_registered(platform: Platform, url: str) -> bool:
    return origin_of(url) in origins_of(platform)


def not_registered(url: str) -> str:
    message = _("%(origin)s is not among this LMS's addresses in Kavra. A site admin can add it.")
    return message % {"origin": origin_of(url) or url[:100]}
