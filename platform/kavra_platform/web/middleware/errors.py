from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ...core.arrival import ERROR


class WrongMethodPage(MiddlewareMixin):
    """Django's own 405 is a blank page."""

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
