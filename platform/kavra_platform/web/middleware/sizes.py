"""Refuses a request by its Content-Length, before Django reads any of its body.

Django never reads past that length, and treats a body without one as empty.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver
from django.utils.deprecation import MiddlewareMixin

from ...authoring import uploads
from ...roster.reading import problems

# The routes that take a file, and its largest size. The rest of their form comes on top, so a file
# that is only a little too large gets the form's own message.
FILE_BYTES = {
    "authoring": uploads.MAX_BYTES,
    "roster_import": problems.MAX_BYTES,
    "column_import": problems.MAX_BYTES,
    "fill_sheet": problems.MAX_BYTES,
    "api:upload_files": uploads.MAX_BYTES,
    "api:import_a_roster": problems.MAX_BYTES,
}


def largest_body() -> int:
    """Returns the most bytes that any route accepts."""
    form_bytes: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return form_bytes + max(FILE_BYTES.values())


def file_bytes(request: HttpRequest) -> int:
    return FILE_BYTES.get(request.resolver_match.view_name, 0) if request.resolver_match else 0


class BodySizeLimit(MiddlewareMixin):
    """Must come before the CSRF middleware, which reads the body."""

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        declared = str(request.META.get("CONTENT_LENGTH", ""))
        length = int(declared) if declared.isdecimal() else 0
        beyond_a_form = length - settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if beyond_a_form > file_bytes(request):
            refuse: Any = get_resolver().resolve_error_handler(400)
            response: HttpResponse = refuse(request, RequestDataTooBig())
            return response
        # The API has no CSRF check, and asks for its token before it reads a body.
        is_read_first = not getattr(view, "csrf_exempt", False)
        if beyond_a_form > 0 and is_read_first and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return None
