"""Turns failures that no view sees into error pages."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ...core.arrival import ERROR


class WrongMethodPage(MiddlewareMixin):
    """Gives a 405 response a page, since Django's own is blank."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed) and not response.content:
            response.content = render_to_string("405.html", request=request)
        return response


View = Callable[[HttpRequest], HttpResponse]


def raise_gateway_error(view: View) -> View:
    """Middleware, so that such an error is logged and shown like any other."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if ERROR in request.META:
            raise request.META[ERROR]
        return view(request)

    return middleware
