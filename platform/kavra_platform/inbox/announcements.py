from django.db import transaction
from django.urls import reverse

from ..accounts.models import User
from ..classes.models import Class
from ..notifications.models import Notification
from ..notifications.notify import notify
from .models import Announcement


def _path(announcement: Announcement) -> str:
    page = reverse("own_grades", args=[announcement.klass.slug])
    return f"{page}#announcement-{announcement.pk}"


@transaction.atomic
def announce(klass: Class, by: User | None, title: str, text: str) -> None:
    klass.lock()
    # The second half of a double click would mail the whole class again.
    if (last := klass.announcements.first()) and (last.title, last.text) == (title, text):
        return
    made = klass.announcements.create(title=title, text=text, by=by)
    learners = klass.enrolments.filter(dropped=False).values_list("user", flat=True)
    notify(klass, learners, Notification.Kind.ANNOUNCEMENT, title, _path(made), text)


@transaction.atomic
def remove(announcement: Announcement) -> None:
    Notification.objects.filter(klass=announcement.klass, path=_path(announcement)).delete()
    announcement.delete()
