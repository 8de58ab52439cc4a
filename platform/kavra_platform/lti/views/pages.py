"""The few pages that may stand in an LMS's frame. None of them uses a session."""

from collections.abc import Mapping
from typing import Any, cast

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_exempt

from ..models import Platform
from ..origins import origins_of


def framed(
    request: HttpRequest,
    platform: Platform | None,
    template: str,
    context: Mapping[str, Any],
    status: int = 200,
) -> HttpResponse:
    """The platform may frame the page and get its form. With none, the page must be only text."""
    origins = origins_of(platform) if platform else []
    policy = {"frame-ancestors": origins or ["*"], "form-action": origins or ["'none'"]}

    def view(request: HttpRequest) -> HttpResponse:
        # Without the request, since a new CSRF cookie would break the forms in other tabs.
        return HttpResponse(render_to_string(template, context), status=status)

    return cast("HttpResponse", xframe_options_exempt(csp_replace(policy)(view))(request))


def refusal(request: HttpRequest, why: Exception | str, status: int = 400) -> HttpResponse:
    return framed(request, None, "lti/refused.html", {"why": str(why)}, status)
