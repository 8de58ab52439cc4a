"""The site admin's pages for registering an LMS, and for Kavra's keys."""

from copy import copy

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import admin_required, require_get_or_post
from ...accounts.models import User
from ...audit.actions import Action
from ...audit.log import record
from ...core.addresses import public_address
from ...core.post_data import data_if_pressed
from .. import courses, keys, registration
from ..forms import NewPlatformForm, PlatformForm
from ..models import Platform


@transaction.atomic
def _save(form: NewPlatformForm, by: User) -> Platform:
    saved: Platform = form.save()
    record(by, Action.LMS_SAVED, lms=saved.name)
    return saved


@transaction.atomic
def _remove(found: Platform, by: User) -> None:
    """Identities stay, so that people have their accounts if the LMS is registered again."""
    for course in found.courses.all():
        courses.unlink(course, by)
    found.delete()
    record(by, Action.LMS_REMOVED, lms=found.name)


@require_get_or_post
@admin_required
def platforms(request: HttpRequest, admin: User) -> HttpResponse:
    form = NewPlatformForm(data_if_pressed(request, "add"))
    if form.is_valid():
        return redirect("lms_platform", _save(form, admin).pk)
    if data_if_pressed(request, "rotate"):
        keys.rotate(admin)
        messages.success(request, _("Kavra signs with a new key now."))
        return redirect(request.path)
    context = {
        "form": form,
        "platforms": Platform.objects.annotate(linked=Count("courses")).order_by("name"),
        "key": keys.current(),
        "urls": registration.tool_urls(request),
    }
    return render(request, "lti/platforms.html", context)


@require_get_or_post
@admin_required
def platform(request: HttpRequest, admin: User, number: int) -> HttpResponse:
    found, link = get_object_or_404(Platform, pk=number), ""
    form = PlatformForm(data_if_pressed(request, "save"), instance=copy(found))
    if form.is_valid():
        _save(form, admin)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    if data_if_pressed(request, "remove") and request.POST.get("sure"):
        _remove(found, admin)
        return redirect("lms_platforms")
    if data_if_pressed(request, "make_link") and not found.client_id:
        link = public_address(request, "lti_register", registration.new_link(found, admin))
    context = {
        "platform": found,
        "form": form,
        "link": link,
        "urls": registration.tool_urls(request),
        "courses": found.courses.select_related("klass"),
    }
    return render(request, "lti/platform.html", context)
