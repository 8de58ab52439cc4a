from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from .models import Upload

View = Callable[[HttpRequest], HttpResponse]
OPEN = ("/authoring/trials/", "/language/", "/healthz")


def as_the_author(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        upload = Upload.objects.select_related("author").defer("data").get()
        own = upload.get_absolute_url()
        if request.path == own or not request.path.startswith((own, *OPEN)):
            return redirect("preview", upload.pk)
        assert upload.author
        request.user = upload.author
        request.only_preview = True  # type: ignore[attr-defined]
        return view(request)

    return middleware
