from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from ..core.outages import Unavailable
from .errors import ApiError

View = Callable[[HttpRequest], HttpResponse]


def api_middleware(view: View) -> View:
    """Under /api/, ignores and sets no cookies, and turns Django's error pages into JSON errors."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return view(request)
        if request.method in ("GET", "HEAD") and request.path == reverse("api_docs"):
            return view(request)
        request.COOKIES = {}
        response = view(request)
        if response.status_code >= 400 and "json" not in response.headers["Content-Type"]:
            message = response.outage.message if isinstance(response, Unavailable) else ""
            response.content = ApiError(response.status_code, message).response().content
            response.headers["Content-Type"] = "application/json"
            response.headers["Content-Length"] = len(response.content)
        response.cookies.clear()
        add_never_cache_headers(response)
        return response

    return middleware
