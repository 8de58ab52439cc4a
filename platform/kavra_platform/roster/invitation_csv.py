"""Exports invitation links as a CSV file for a mail merge."""

import csv

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..classes.models import Class, Enrolment
from ..core.addresses import public_address
from ..teaching.export.cells import excel_text, printable
from ..teaching.export.delimited import DIALECTS
from .import_plan import as_person


def invitations_csv(
    request: HttpRequest, klass: Class, invited: list[tuple[Enrolment, str]]
) -> HttpResponse:
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{klass.slug}-invitations.csv"'
    # Quotes keep the other separator from starting a cell.
    delimiter = DIALECTS[get_language()].separator
    writer = csv.writer(response, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerow(
        [_("Student number"), _("Name"), _("Email"), _("Section"), _("Invitation link")]
    )
    before, _mark, after = public_address(request, "invitation", "TOKEN").rpartition("TOKEN")
    for enrolment, token in invited:
        details = (excel_text(printable(text)) for text in as_person(enrolment))
        writer.writerow([*details, before + token + after])
    return response
