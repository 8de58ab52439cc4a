from django.http import HttpRequest
from django.urls import reverse

from .environment import public_url


def public_address(request: HttpRequest, route: str, *arguments: str) -> str:
    """Returns a route's absolute URL. It prefers KAVRA_URL, since this request may have reached the
    site by another name.
    """
    path, site = reverse(route, args=arguments), public_url()
    return site.geturl() + path if site else request.build_absolute_uri(path)
