"""The pages that import a column's scores, and that fill in the registrar's sheet."""

import io
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.text import one_line
from ...policy.class_access import class_staff_required, works_when_closed
from ...roster.carried_file import posted_file, signed_file
from ...roster.forms.imports import FileForm
from ...roster.reading.problems import UnreadableFile, messages_in
from ...scoring.final import State
from ...scoring.gradebook import Gradebook
from ..columns import set_scores
from ..sheets import filling, importing
from ..sheets.forms import ColumnsForm, FillForm
from ..sheets.matching import ClassSheet

Context = dict[str, Any]
MAX_SHOWN = 500


def _sheet_page(
    request: HttpRequest,
    klass: Class,
    template: str,
    context: Context,
    work: Callable[[ClassSheet], HttpResponseBase | None],
) -> HttpResponseBase:
    """Takes a file, and lets `work` add a preview to `context` or give the response."""
    context |= {"klass": klass, "file_form": FileForm(), "most": f":{MAX_SHOWN}"}
    if request.method == "POST":
        try:
            sheet = ClassSheet(posted_file(request, klass), klass.enrolments.filter(dropped=False))
            name = getattr(request.FILES.get("file"), "name", request.POST.get("name"))
            context |= {
                "content": signed_file(klass, sheet.data),
                "name": one_line(name or "")[-150:],
            }
            if response := work(sheet):
                return response
        except signing.BadSignature:
            messages.error(request, _("This preview has expired. Choose the file again."))
        except UnreadableFile as error:
            context["errors"] = messages_in([error.problem])
    return render(request, template, context)


@require_get_or_post
@class_staff_required
def import_scores(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponseBase:
    context: Context = {"column": (column := get_object_or_404(klass.columns, pk=number))}

    def work(sheet: ClassSheet) -> HttpResponseBase | None:
        key = sheet.likeliest_key()
        guess = {"key": key, "column": importing.likeliest_scores(sheet, key, column)}
        form = context["form"] = ColumnsForm(
            sheet, request.POST if "key" in request.POST else guess
        )
        if not form.is_valid() or form.cleaned_data["column"] is None:
            return None
        matches = sheet.match(form.cleaned_data["key"])
        plan = importing.plan_import(sheet, matches, form.cleaned_data["column"], column)
        if request.POST.get("confirm") == plan.digest and not plan.errors:
            set_scores(column, plan.changes, user)
            messages.success(request, _("The file is imported."))
            return redirect("class_column", klass.slug, column.pk)
        if "confirm" in request.POST:
            messages.warning(request, _("Things have changed since you last looked."))
        context.update(plan=plan, matches=matches, errors=messages_in(plan.errors))
        return None

    return _sheet_page(request, klass, "final_grades/import.html", context, work)


def _empty_column(sheet: ClassSheet, key: int) -> int | None:
    rows = [cells for _number, _learner, cells in sheet.match(key).rows]
    titled = (
        at for at in range(sheet.width) if sheet.header.name(at) and not sheet.header.kind(at)
    )
    return next((at for at in titled if not any(any(cells[at : at + 1]) for cells in rows)), None)


@require_get_or_post
@class_staff_required
@works_when_closed
def fill_sheet(request: HttpRequest, user: User, klass: Class) -> HttpResponseBase:
    context: Context = {}

    def work(sheet: ClassSheet) -> HttpResponseBase | None:
        key, book = sheet.likeliest_key(), Gradebook(klass)
        guess = {"key": key, "column": _empty_column(sheet, key), "value": "final"}
        posted = request.POST if "key" in request.POST else guess
        form = context["form"] = FillForm(sheet, posted, filling.value_choices(book.scheme))
        if not form.is_valid() or (column := form.cleaned_data["column"]) is None:
            return None
        chosen, values = form.cleaned_data, {}
        for row in book.rows(sheet.learners):
            values[row.enrolment] = filling.value_of(row, chosen["value"], whole=chosen["whole"])
            if any(entry.state is State.NOT_DUE for entry in row.entries):
                context["is_early"] = True
        matches = sheet.match(chosen["key"])
        by_row = {
            number: value
            for number, who, _cells in matches.rows
            if (value := values[who]) is not None
        }
        filled = filling.fill(sheet, column, by_row)
        if "download" in request.POST:
            # The name is the user's, so it must not choose a type that a browser would run.
            kind = "application/octet-stream"
            return FileResponse(
                io.BytesIO(filled),
                as_attachment=True,
                filename=context["name"] or "grades",
                content_type=kind,
            )
        shown = [
            (who, any(cells[column : column + 1]), by_row.get(n)) for n, who, cells in matches.rows
        ]
        context.update(matches=matches, rows=shown)
        return None

    return _sheet_page(request, klass, "final_grades/fill.html", context, work)
