"""The keys that the gateway adds to `request.META`. No header can set them: those start HTTP_."""

from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone

TIME = "kavra.received_at"
ERROR = "kavra.error"


def received_at(request: HttpRequest) -> datetime:
    """Returns when the request's body was complete, even if it then waited for a thread."""
    return request.META.get(TIME) or timezone.now()
