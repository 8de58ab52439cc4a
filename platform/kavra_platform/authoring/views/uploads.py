"""The authoring page, where files are uploaded, and the page of one upload."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...accounts.decorators import author_required, require_get_or_post
from ...accounts.models import User
from ...core.exceptions import Refused
from ...grading.queue import TooManyWaiting
from ...policy.course_access import editable_courses
from ..access import get_upload, uploads
from ..contents import lesson_titles
from ..forms import UploadForm
from ..uploads import create_upload, publish


@require_get_or_post
@author_required
def index(request: HttpRequest, author: User) -> HttpResponse:
    form = UploadForm(author, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            return redirect(
                create_upload(author, file.name, file.read(), form.cleaned_data["into"])
            )
        except TooManyWaiting:
            form.add_error(None, _("Too much of yours is waiting. Try again in a moment."))
    context = {"form": form, "courses": editable_courses(author), "uploads": uploads(author)}
    return render(request, "authoring/index.html", context)


@require_get_or_post
@author_required
def upload(request: HttpRequest, author: User, number: int) -> HttpResponse:
    found = get_upload(author, number)
    context: dict[str, Any] = {"upload": found}
    try:
        if request.method == "POST":
            publish(found)
            messages.success(request, _("Published."))
            return redirect("authoring")
        if found.passed_check:
            context["changes"] = publish(found, dry_run=True)
    except Refused as refusal:
        context["refusal"] = str(refusal)
    context["lessons"] = lesson_titles(found)
    return render(request, "authoring/upload.html", context)


@require_safe
@author_required
def upload_state(request: HttpRequest, author: User, number: int) -> HttpResponse:
    return HttpResponse(get_upload(author, number).state, "text/plain")
