from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Subquery
from django.shortcuts import get_object_or_404
from ninja import Query, Router

from ...accounts.models import User
from ...classes.models import Class
from ...policy.class_access import enrolments_of, staffed_classes
from ...policy.exams import awaits_own_exam
from ..errors import with_errors
from ..schemas.messages import (
    Announcement,
    AnnouncementPage,
    Notification,
    NotificationPage,
    Thread,
    ThreadPage,
)
from ..schemas.pagination import Window
from ..tokens import TokenRequest

router = Router(tags=["Messages"])


def _get_class(user: User, slug: str) -> tuple[Class, bool]:
    """Returns a class of the user's, and whether they are on its staff."""
    if staffed := staffed_classes(user).filter(slug=slug).first():
        return staffed, True
    return get_object_or_404(enrolments_of(user), klass__slug=slug).klass, False


@router.get(
    "/classes/{slug:class_id}/announcements", response=with_errors({200: AnnouncementPage}, 404)
)
def list_announcements(
    request: TokenRequest, class_id: str, window: Query[Window]
) -> AnnouncementPage:
    """The newest first. For the class's staff and learners."""
    found = _get_class(request.auth, class_id)[0].announcements.all()
    return AnnouncementPage.of(found, window, lambda rows: map(Announcement.of, rows))


@router.get("/classes/{slug:class_id}/threads", response=with_errors({200: ThreadPage}, 403, 404))
def list_threads(request: TokenRequest, class_id: str, window: Query[Window]) -> ThreadPage:
    """The class's inbox, the oldest first. A learner gets only their own."""
    klass, is_staff = _get_class(request.auth, class_id)
    if is_staff and awaits_own_exam(request.auth, klass.course_id):
        raise PermissionDenied
    own = klass.threads.all() if is_staff else klass.threads.filter(learner=request.auth)
    enrolment = Subquery(klass.enrolments.filter(user=OuterRef("learner")).values("pk")[:1])
    found = own.annotate(enrolment=enrolment).select_related("question").prefetch_related("posts")
    return ThreadPage.of(found.order_by("pk"), window, lambda rows: map(Thread.of, rows))


@router.get("/notifications", response=with_errors({200: NotificationPage}))
def list_notifications(request: TokenRequest, window: Query[Window]) -> NotificationPage:
    """Your own, the newest first. Fetching them does not mark them as read."""
    found = request.auth.notifications.select_related("klass")
    return NotificationPage.of(found, window, lambda rows: map(Notification.of, rows))
