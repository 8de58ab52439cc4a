"""The page that lists a class's roster."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class, Enrolment
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, row_by_id
from ...core.text import search_for
from ...mail.models import Mail
from ...policy.class_access import class_staff_required, teaches, works_when_closed
from .. import invitations
from ..applicants import unchecked_learners
from ..invitation_csv import invitations_csv
from ..models import Invitation

PAGE_SIZE = 50
GROUPS = {
    "present": Q(dropped=False),
    "waiting": Q(dropped=False, user=None),
    "unlisted": Q(dropped=False, listed=False),
    "dropped": Q(dropped=True),
}


def _matching(enrolments: QuerySet[Enrolment], search: str) -> list[int]:
    rows, matches = enrolments.values_list("pk", "number", "name", "email"), search_for(search)
    return [pk for pk, *texts in rows if matches(*texts)]


@require_get_or_post
@class_staff_required
@works_when_closed
def roster(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    try:
        if data_if_pressed(request, "invite_all"):
            return invitations_csv(request, klass, invitations.invite_all(klass, user))
        if data_if_pressed(request, "mail_all"):
            count = invitations.invite_by_mail(klass, user)
            messages.success(request, _("Invitations on their way: %(count)s") % {"count": count})
    except Refused as refusal:
        messages.error(request, str(refusal))
    if data_if_pressed(request, "cancel"):
        invitations.cancel(klass, user)
        messages.success(request, _("The invitation links no longer work."))
    if request.method == "POST":
        return redirect("class_roster", klass.slug)
    enrolments = klass.enrolments.filter(GROUPS.get(request.GET.get("show", ""), GROUPS["present"]))
    if section := row_by_id(klass.sections.all(), request.GET.get("section", "")):
        enrolments = enrolments.filter(section=section)
    found = _matching(enrolments, request.GET.get("q", ""))
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    live = Invitation.objects.filter(enrolment=OuterRef("pk"), expires_at__gt=timezone.now())
    shown = enrolments.filter(pk__in=list(page)).select_related("section")
    waiting = invitations.unclaimed_enrolments(klass).values("email")
    counts = {f"{name}_count": Count("pk", filter=group) for name, group in GROUPS.items()}
    context = {
        "klass": klass,
        "page": page,
        "enrolments": shown.annotate(invited=Exists(live)),
        "section": section,
        "unchecked_count": len(unchecked_learners(klass)),
        "undelivered": Mail.objects.filter(due_at=None, to__in=waiting)
        .values_list("to", flat=True)
        .distinct(),
        "may_change": teaches(user, klass),
    }
    return render(request, "roster/roster.html", context | klass.enrolments.aggregate(**counts))
