from django.http import FileResponse, HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from ...accounts.models import User
from ...classes.models import Class
from ...core.exceptions import Refused
from ...policy.class_access import class_staff_required
from ..export.delimited import DIALECTS, as_csv
from ..export.forms import ExportForm
from ..export.tables import Export, Table
from ..export.workbook import as_xlsx

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _download(klass: Class, form: ExportForm) -> HttpResponseBase:
    """Returns the file that the form asks for. Raises Refused if it has too many rows for xlsx."""
    choice = form.cleaned_data
    export = Export(klass, form.sections.get(choice["section"]))
    layout = choice["layout"] or "wide"
    table: Table = getattr(export, layout)()
    if layout in ("canvas", "moodle"):
        choice |= {"format": "csv", "dialect": "plain"}
    name = f"{klass.slug}-{layout}-{timezone.localdate()}.{choice['format']}"
    if choice["format"] == "xlsx":
        return FileResponse(as_xlsx(table), as_attachment=True, filename=name, content_type=XLSX)
    return StreamingHttpResponse(
        as_csv(table, DIALECTS[choice["dialect"] or get_language()]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_safe
@class_staff_required
def export(request: HttpRequest, user: User, klass: Class) -> HttpResponseBase:
    form = ExportForm(klass, request.GET if "format" in request.GET else None)
    form.initial["section"] = request.GET.get("section")
    if form.is_valid():
        try:
            return _download(klass, form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"klass": klass, "form": form}
    return render(request, "teaching/export.html", context, status=400 if form.errors else 200)
