"""What the gateway notes of a request. No header can set it, since their keys start with HTTP_."""

from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone

TIME = "kavra.received_at"
ERROR = "kavra.error"


def received_at(request: HttpRequest) -> datetime:
    """When the last byte of its body came, however long it then waited for a thread."""
    return request.META.get(TIME) or timezone.now()
