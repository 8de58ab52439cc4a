"""The error pages, none of which quotes its error, and the language switch."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.i18n import set_language

from kavra_grader.grading import TOO_LONG
from kavra_grader.result import GradeResult

from ..answering.fragments import fragment
from ..answering.outcome import Outcome
from ..core.languages import languages
from ..core.outages import Unavailable, find_outage
from ..notifications.addresses import note_language
from .middleware.sizes import file_bytes


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := find_outage(sys.exception()):
        return Unavailable(request, outage)
    return HttpResponse(render_to_string("500.html"), status=500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that cannot be saved for a bad request.
    if outage := find_outage(exception):
        return Unavailable(request, outage)
    if isinstance(exception, RequestDataTooBig):
        # Django refuses a huge answer before its view sees it, and the learner must hear why.
        if request.resolver_match and request.resolver_match.view_name == "answer":
            return fragment(Outcome(GradeResult.invalid(TOO_LONG)))
        return render(request, "413.html", {"megabytes": file_bytes(request) >> 20}, status=413)
    # Without the request, which is what could not be read.
    page = render_to_string("400.html", {"wrong_host": isinstance(exception, DisallowedHost)})
    return HttpResponse(page, status=400)


def switch_language(request: HttpRequest) -> HttpResponse:
    """Django's view, which also notes the language for the account's mail."""
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in languages():
        note_language(request.user, language)
    return set_language(request)
