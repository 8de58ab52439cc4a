from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import SignupForm
from allauth.account.views import PasswordChangeView, SignupView
from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from .decorators import require_get_or_post, sign_in_required
from .first_admin import make_first_admin, valid_links
from .forms import ThrottledPasswordForm
from .models import User
from .throttle import count_sign_up


class SignUp(SignupView):  # type: ignore[misc]
    def join_code(self) -> str:
        """Returns the valid join code that brought the visitor here. `roster` overrides this."""
        return ""

    def form_valid(self, form: SignupForm) -> Any:
        if not count_sign_up(self.request, self.join_code()):
            advice = _(
                "Too many people have signed up lately. Try from another network, or ask your "
                "teacher for a new join link or an invitation."
            )
            form.add_error(None, advice)
            return self.render_to_response(self.get_context_data(form=form), status=429)
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The second half of a double click.
            form.add_error("email", get_adapter().validation_error("email_taken"))
            return self.form_invalid(form)


@sign_in_required
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    if not user.has_usable_password():
        # A password would keep the account open after the campus has closed it.
        return render(request, "account/no_password.html")
    response: HttpResponse = PasswordChangeView.as_view(form_class=ThrottledPasswordForm)(request)
    return response


@never_cache
@require_get_or_post
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if valid_links(token).exists():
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
