from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...accounts.models import User
from ...audit.paging import page_of_entries
from ...classes.models import Class
from ...policy.class_access import class_staff_required


@require_safe
@class_staff_required
def class_log(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    page = page_of_entries(request, klass.audit_entries.all())
    return render(request, "teaching/audit_log.html", {"klass": klass, "page": page})
