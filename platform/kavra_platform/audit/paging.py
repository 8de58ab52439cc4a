from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Entry

ENTRIES_A_PAGE = 50


def page_of_entries(request: HttpRequest, entries: QuerySet[Entry]) -> "Page[Entry]":
    whole = entries.select_related("by", "user", "enrolment", "klass")
    return Paginator(whole, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
