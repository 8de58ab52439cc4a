"""Keeps track of which column of the LMS's gradebook belongs to which assignment."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pylti1p3.lineitem import LineItem as LmsLineItem

from ..classes.models import Assignment
from ..core.backoff import backoff
from ..courses.templatetags.lessons import translated
from ..scoring.gradebook import Gradebook
from . import changes
from .claims import GradeEndpoint
from .http import paged
from .models import LineItem, LinkedCourse
from .services import Connector, Failure, calling, grade_service

LEASE = timedelta(minutes=3)


def tag_of(assignment: Assignment) -> str:
    """Names the lesson, so that it still holds in a copy of the LMS's course."""
    return f"kavra:{assignment.lesson.slug}"


def describe(assignment: Assignment, points: float) -> LmsLineItem:
    title = translated(assignment.lesson.title)
    return LmsLineItem().set_label(title).set_score_maximum(points).set_tag(tag_of(assignment))


@transaction.atomic
def expect(course: LinkedCourse, assignment: Assignment, *, may_create: bool = False) -> None:
    """Makes a worker look for the assignment's column."""
    course.klass.lock()
    fresh = {"tries": 0, "due_at": timezone.now(), "may_create": may_create}
    course.line_items.update_or_create(assignment=assignment, url="", defaults=fresh)
    changes.note(course)


def note_url(course: LinkedCourse, assignment: Assignment, url: str) -> None:
    if course.line_items.filter(assignment=assignment, url=url).exists():
        return
    with transaction.atomic():
        course.klass.lock()
        # The link may have been pointed at another lesson.
        if not course.line_items.filter(url=url).update(assignment=assignment):
            found = {"url": url, "error": ""}
            course.line_items.update_or_create(assignment=assignment, url="", defaults=found)
        changes.note(course)


def _urls_of(item: LineItem, connector: Connector) -> list[str]:
    service = grade_service(connector, item.course)
    if not (item.course.line_items_url and service.can_read_lineitem()):
        raise Failure(_("The LMS does not list its columns. Open the link in the LMS once."))
    listed = paged(service.get_lineitems_page, item.course.line_items_url)
    urls = [each["id"] for each in listed if each.get("tag") == tag_of(item.assignment)]
    # A link that was pointed at another lesson may keep its old tag.
    others = item.course.line_items.exclude(assignment=item.assignment)
    taken = set(others.values_list("url", flat=True))
    if not (urls := [url for url in urls if url not in taken]) and item.may_create:
        if not service.can_create_lineitem():
            raise Failure(_("The LMS does not let Kavra add columns."))
        points = Gradebook(item.course.klass, [item.assignment_id]).points.get(item.assignment, 0)
        urls = [service.create_lineitem(describe(item.assignment, points)).get_id()]
    if not (urls := [GradeEndpoint(lineitem=url).lineitem for url in urls if url]):
        raise Failure(_("The LMS has no column for this yet. Save its link there."))
    return urls


def find(item: LineItem, connector: Connector) -> None:
    """Looks for the column by its tag, and creates it if a teacher asked for that."""
    now, own = timezone.now(), LineItem.objects.filter(pk=item.pk, url="")
    if not own.filter(due_at__lte=now).update(due_at=now + LEASE):
        return
    try:
        with translation.override(item.course.language), calling():
            urls = _urls_of(item, connector)
    except Failure as failure:
        pause = backoff(item.tries + 1, first=5, longest=6 * 3600)
        own.update(tries=item.tries + 1, due_at=timezone.now() + pause, error=str(failure))
        return
    if own.exists():
        for url in urls:
            note_url(item.course, item.assignment, url)
        own.delete()
