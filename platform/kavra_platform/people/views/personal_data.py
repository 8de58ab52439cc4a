"""The page where a person sees and downloads their own data."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...accounts.decorators import sign_in_required
from ...accounts.models import User
from ..download import as_json
from ..personal_data import counts


@require_safe
@sign_in_required
def own_data(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "people/own_data.html", {"counts": counts(user)})


@require_safe
@sign_in_required
def own_data_file(request: HttpRequest, user: User) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="kavra-data.json"'}
    return StreamingHttpResponse(as_json(user), content_type="application/json", headers=headers)
