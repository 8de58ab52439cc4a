from allauth.account.adapter import get_adapter
from allauth.account.forms import SignupForm
from allauth.account.views import SignupView
from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from .first_admin import make_first_admin, open_links


class SignUp(SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            # The second half of a double click.
            form.add_error("email", get_adapter().validation_error("email_taken"))
            response = self.form_invalid(form)
        return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if open_links(token).exists():
        form = SignupForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, "account/first_admin.html", {"form": form})
        data = form.cleaned_data
        if admin := make_first_admin(
            token, email=data["email"], name=data["name"], password=data["password1"]
        ):
            login(request, admin)
            return redirect("home")
    return render(request, "account/link_used.html", status=404)
