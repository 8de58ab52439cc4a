from datetime import datetime
from typing import Self

from ...inbox import models
from ...notifications import models as notifications
from .common import Schema
from .pagination import Page


class Announcement(Schema):
    id: int
    title: str
    text: str
    """Markdown."""
    at: datetime

    @classmethod
    def of(cls, row: models.Announcement) -> Self:
        return cls(id=row.pk, title=row.title, text=row.text, at=row.at)


class AnnouncementPage(Page[Announcement]):
    pass


class Post(Schema):
    from_staff: bool
    text: str
    """Markdown."""
    at: datetime


class Thread(Schema):
    """A conversation between one learner and the staff."""

    id: int
    kind: str
    """`question`, or `second_look` for a request to look at a mark again."""
    place: int | None
    """The learner's id on the roster."""
    question: str
    line: int | None
    submission: int | None
    open: bool
    """It is the staff's turn."""
    posts: list[Post]

    @classmethod
    def of(cls, row: models.Thread) -> Self:
        return cls(
            id=row.pk,
            kind=row.kind,
            place=vars(row)["enrolment"],
            question=row.question.slug,
            line=row.line,
            submission=row.submission_id,
            open=row.is_open,
            posts=[Post(from_staff=p.from_staff, text=p.text, at=p.at) for p in row.posts.all()],
        )


class ThreadPage(Page[Thread]):
    pass


class Notification(Schema):
    id: int
    class_id: str
    kind: str
    """`grade`, `final`, `scores`, `comment`, `reply`, `announcement` or `reminder`."""
    message: str
    why: str
    """For a grade, what changed it."""
    text: str
    """What staff wrote, as Markdown."""
    path: str
    """The page that it is about."""
    at: datetime
    read: bool

    @classmethod
    def of(cls, row: notifications.Notification) -> Self:
        return cls(
            id=row.pk,
            class_id=row.klass.slug,
            kind=row.kind,
            message=str(row),
            why=row.why,
            text=row.text,
            path=row.path,
            at=row.created_at,
            read=row.is_read,
        )


class NotificationPage(Page[Notification]):
    pass
