from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from .models import Upload

View = Callable[[HttpRequest], HttpResponse]
ALLOWED_PATHS = ("/editor/preview/", "/authoring/trials/", "/language/", "/healthz")


def sign_in_as_author(view: View) -> View:
    """For `kavra preview`: signs every request in as the author, and serves only the preview."""

    def middleware(request: HttpRequest) -> HttpResponse:
        upload = Upload.objects.select_related("author").get()
        own = upload.get_absolute_url()
        if request.path == own or not request.path.startswith((own, *ALLOWED_PATHS)):
            return redirect("preview", upload.pk)
        assert upload.author
        request.user = upload.author
        request.only_preview = True  # type: ignore[attr-defined]
        return view(request)

    return middleware
