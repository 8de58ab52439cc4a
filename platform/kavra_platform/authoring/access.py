"""Who may use the authors' pages, and the only way by which views load an upload."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from ..accounts.models import User
from .models import Upload


def for_authors(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that takes the author after the request."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not request.user.may_author:
            raise PermissionDenied
        return view(request, request.user, **arguments)

    return guarded


def uploads(author: User) -> QuerySet[Upload]:
    own = Upload.objects.filter(author=author).defer("data").order_by("-pk")
    return own if author.may_author else own.none()


def get_upload(author: User, number: int) -> Upload:
    return get_object_or_404(uploads(author), pk=number)
