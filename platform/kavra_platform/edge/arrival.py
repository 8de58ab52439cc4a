"""What the gateway notes of a request. No header can set it, since their keys start with HTTP_."""

from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

TIME = "kavra.received_at"
ERROR = "kavra.error"

View = Callable[[HttpRequest], HttpResponse]


def received_at(request: HttpRequest) -> datetime:
    """When the last byte of its body came, however long it then waited for a thread."""
    return request.META.get(TIME) or timezone.now()


def raise_gateway_error(view: View) -> View:
    """Middleware, so that such an error is logged and shown like any other."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if ERROR in request.META:
            raise request.META[ERROR]
        return view(request)

    return middleware
