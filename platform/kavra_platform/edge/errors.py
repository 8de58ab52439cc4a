"""The error pages that Django does not find by their template's name. None repeats the error."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ..outages import RETRY_AFTER, Outage, outage_behind
from .sizes import file_bytes


class Unavailable(HttpResponse):
    status_code = 503

    def __init__(self, request: HttpRequest, outage: Outage) -> None:
        context = {"message": outage.message, "was_sent": request.method == "POST"}
        super().__init__(render_to_string("503.html", context), headers=RETRY_AFTER)
        self.outage = outage


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_behind(sys.exception()):
        return Unavailable(request, outage)
    return HttpResponse(render_to_string("500.html"), status=500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that cannot be saved for a bad request.
    if outage := outage_behind(exception):
        return Unavailable(request, outage)
    if isinstance(exception, RequestDataTooBig):
        return render(request, "413.html", {"megabytes": file_bytes(request) >> 20}, status=413)
    # Without the request, which is what could not be read.
    page = render_to_string("400.html", {"wrong_host": isinstance(exception, DisallowedHost)})
    return HttpResponse(page, status=400)


class WrongMethodPage(MiddlewareMixin):
    """Django's own 405 is a blank page."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed) and not response.content:
            response.content = render_to_string("405.html", request=request)
        return response
