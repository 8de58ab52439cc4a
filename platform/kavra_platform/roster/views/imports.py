"""The steps of a roster import: upload, preview and confirm.

The file and its people are signed and kept in the preview's forms, so an import that is never
confirmed leaves no personal data on the server.
"""

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed
from ...policy.class_access import class_teacher_required
from ..carried_file import LIFETIME, MAX_SIGNED_LENGTH, posted_file, signed_file, signer
from ..forms.imports import ColumnForm, FileForm
from ..import_plan import as_person, plan_import
from ..importing import import_people
from ..reading.file import Roster, read_roster, read_with_layout
from ..reading.person import Person
from ..reading.problems import messages_in

MAX_SHOWN = 500


def preview(
    request: HttpRequest,
    klass: Class,
    roster: Roster,
    data: bytes = b"",
    columns: ColumnForm | None = None,
) -> HttpResponse:
    plan = plan_import(klass, roster.people, roster.lms_user_ids)
    errors = messages_in(roster.errors + plan.errors)
    rows = [(row, person, roster.lms_user_ids.get(row)) for row, person in roster.people.items()]
    packed = signer(klass, "roster").sign_object(rows, compress=True)
    if len(packed) > MAX_SIGNED_LENGTH:
        errors.append((None, _("This is too much text for one import. Split the file.")))
    if roster.layout and not columns:
        columns = ColumnForm(roster.layout)
    context = {
        "columns": columns,
        "content": columns and signed_file(klass, data),
        "needs_columns": roster.needs_columns,
        "klass": klass,
        "form": FileForm(),
        "plan": plan,
        "missing": [as_person(enrolment) for enrolment in plan.missing],
        "errors": errors,
        "notes": messages_in(roster.notes),
        "has_people": bool(roster.people),
        "from_lms": bool(roster.lms_user_ids),
        "missing_heading": _("Not in the LMS") if roster.lms_user_ids else _("Not in the file"),
        "packed": packed,
        "most": MAX_SHOWN,
    }
    return render(request, "roster/preview.html", context)


def _preview_by_columns(request: HttpRequest, klass: Class) -> HttpResponse:
    roster = read_roster(data := posted_file(request, klass))
    if not roster.layout:
        return preview(request, klass, roster)
    form = ColumnForm(roster.layout, request.POST)
    if not form.is_valid():
        return preview(request, klass, Roster(needs_columns=True), data, form)
    return preview(request, klass, read_with_layout(form.layout), data, form)


def _confirm(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    rows = signer(klass, "roster").unsign_object(request.POST.get("people", ""), max_age=LIFETIME)
    people = {row: Person(*person) for row, person, _id in rows}
    ids = {row: lms_user_id for row, _person, lms_user_id in rows if lms_user_id}
    drop, mark = "drop_missing" in request.POST, request.POST.get("mark", "")
    try:
        import_people(klass, people, user, drop_missing=drop, mark=mark, lms_user_ids=ids)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return preview(request, klass, Roster(people, lms_user_ids=ids))
    messages.success(request, _("The roster is imported.") if ids else _("The file is imported."))
    return redirect("class_roster", klass.slug)


@require_get_or_post
@class_teacher_required
def upload(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    try:
        if data_if_pressed(request, "confirm"):
            return _confirm(request, user, klass)
        if data_if_pressed(request, "use_columns"):
            return _preview_by_columns(request, klass)
    except signing.BadSignature:
        messages.error(request, _("This preview has expired. Choose the file again."))
        return redirect("roster_import", klass.slug)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        data = posted_file(request, klass)
        return preview(request, klass, read_roster(data), data)
    return render(request, "roster/import.html", {"klass": klass, "form": form})
