"""The audit log of the whole site."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...accounts.decorators import admin_required
from ...accounts.models import User
from ...audit.models import Entry
from ...audit.paging import page_of_entries


@require_safe
@admin_required
def site_log(request: HttpRequest, admin: User) -> HttpResponse:
    return render(
        request, "people/audit_log.html", {"page": page_of_entries(request, Entry.objects.all())}
    )
