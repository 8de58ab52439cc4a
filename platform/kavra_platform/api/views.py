"""The API's reference pages, and the page where a person manages their tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from ..accounts.decorators import require_get_or_post, sign_in_required
from ..accounts.models import User
from ..core.exceptions import Refused
from ..core.post_data import data_if_pressed, selected_row
from .forms import TokenForm
from .reference import reference_context
from .tokens import issue
from .v1 import schema


# CSRF-exempt, so that a POST gets 405 and not a CSRF error.
@csrf_exempt
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(schema())


@csrf_exempt
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html", reference_context(schema()))


@require_get_or_post
@sign_in_required
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    if data_if_pressed(request, "revoke"):
        if token := selected_row(request, "revoke", user.tokens.all()):
            token.delete()
            messages.success(request, _("The token is revoked."))
        return redirect("tokens")
    form, secret = TokenForm(request, user, request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            # No redirect, since that would mean storing the secret in the session.
            secret, form = issue(user, form.cleaned_data["name"]), TokenForm(request, user)
        except Refused as refusal:
            form.add_error("name", str(refusal))
    context = {"form": form, "secret": secret, "tokens": user.tokens.all()}
    return render(request, "api/tokens.html", context)
