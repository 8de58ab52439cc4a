"""Decorators that check who is signed in, and pass that user to the view after the request."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from .models import User

View = Callable[..., HttpResponseBase]

require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def _user_required(allowed: Callable[[User], bool]) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not allowed(request.user):
                raise PermissionDenied
            return view(request, request.user, **arguments)

        return guarded

    return guard


sign_in_required = _user_required(lambda user: True)
author_required = _user_required(lambda user: user.may_author)
teacher_required = _user_required(lambda user: user.may_teach)
admin_required = _user_required(lambda user: user.is_superuser)
