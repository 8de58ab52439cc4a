"""Closes a term, which freezes its gradebook, and reopens or archives it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Credit, FrozenRow, Sitting
from ..core.exceptions import Refused
from ..courses.models import Course
from ..courses.templatetags.lessons import translated
from ..notifications.grade_changes import Cause, notifying
from ..notifications.releases import release_comments
from ..scoring import frozen
from ..scoring.final import State
from ..scoring.gradebook import Gradebook
from ..scoring.rows import Row
from ..scoring.schedule import is_open_for_anyone
from ..submissions.models import Submission


@dataclass
class Outlook:
    """What closing the term now would do. The counters have learners by title."""

    obstacles: list[str] = field(default_factory=list)
    waiting: Counter[str] = field(default_factory=Counter)
    becoming_zero: Counter[str] = field(default_factory=Counter)
    letters: Counter[str] = field(default_factory=Counter)

    def add(self, row: Row) -> Row:
        """Returns the row as it would be frozen."""
        ended = replace(row, is_term_over=True)
        for now, then in zip(row.entries, ended.entries, strict=True):
            if row.enrolment.dropped or now.heading.credit == Credit.NONE:
                continue
            if then.state is State.WAITING:
                self.waiting[now.heading.title] += 1
            elif now.state is State.NOT_DUE:
                self.becoming_zero[now.heading.title] += 1
        if ended.final.letter and not row.enrolment.dropped:
            self.letters[ended.final.letter] += 1
        return ended

    @property
    def may_close(self) -> bool:
        return not self.obstacles and not self.waiting


def _obstacles(klass: Class) -> Iterator[str]:
    exams = klass.assignments.exclude(duration=None).select_related("lesson")
    for exam in filter(is_open_for_anyone, exams):
        yield _("The exam “%(lesson)s” is not over.") % {"lesson": translated(exam.lesson.title)}
    learners = klass.enrolments.filter(dropped=False).values("user")
    sent = Submission.objects.filter(
        learner__in=learners, question__course=klass.course_id, mode="submit"
    )
    uncollected = Sitting.objects.filter(assignment__in=exams, collected=None)
    if sent.filter(result=None).exists() or uncollected.exists():
        yield _("Some answers are still being graded. Try again in a moment.")


def outlook_of(klass: Class) -> Outlook:
    book, outlook = Gradebook(klass), Outlook(list(_obstacles(klass)))
    for row in book.rows(book.learners(), in_order=False):
        outlook.add(row)
    return outlook


def _release_everything(klass: Class) -> None:
    """A final grade would give away whatever was still withheld."""
    now = timezone.now()
    klass.assignments.update(marks_released=True)
    klass.columns.update(released=True)
    klass.assignments.exclude(duration=None).filter(
        Q(scores_at=None) | Q(scores_at__gt=now)
    ).update(scores_at=now)
    for assignment in klass.assignments.filter(comments__released=False).distinct():
        release_comments(assignment)


def _locked(klass: Class) -> Class:
    # Publishing takes the course's lock, so no lesson changes while the rows are read.
    Course.objects.select_for_update(no_key=True).filter(pk=klass.course_id).exists()
    return Class.objects.select_for_update(no_key=True).get(pk=klass.pk)


@transaction.atomic
def close_term(klass: Class, by: User | None) -> None:
    """Raises Refused while anything is waiting, since it could only be frozen as a zero."""
    if (klass := _locked(klass)).closed_at:
        return
    book, outlook = Gradebook(klass), Outlook(list(_obstacles(klass)))
    rows = [
        FrozenRow(
            enrolment=row.enrolment,
            grades=frozen.as_json(row),
            percent=row.final.percent,
            letter=row.final.letter,
        )
        for row in map(outlook.add, book.rows(book.learners()))
    ]
    if not outlook.may_close:
        raise Refused(_("The term cannot be closed yet."))
    with notifying(klass, Cause.TERM_CLOSED):
        _release_everything(klass)
        FrozenRow.objects.bulk_create(rows, batch_size=200)
        klass.frozen_assignments = [
            [a.pk, a.lesson.title, points] for a, points in book.points.items()
        ]
        klass.closed_at = timezone.now()
        klass.save(update_fields=["frozen_assignments", "closed_at"])
    record(by, Action.TERM_CLOSED, klass=klass)


@transaction.atomic
def reopen_term(klass: Class, by: User, reason: str) -> None:
    if not (klass := _locked(klass)).closed_at:
        return
    with notifying(klass, Cause.TERM_REOPENED):
        FrozenRow.objects.filter(enrolment__klass=klass).delete()
        Class.objects.filter(pk=klass.pk).update(closed_at=None, frozen_assignments=None)
    record(by, Action.TERM_REOPENED, klass=klass, reason=reason)


@transaction.atomic
def set_archived(klass: Class, archived: bool, by: User | None) -> None:
    if Class.objects.filter(pk=klass.pk, archived=not archived).update(archived=archived):
        record(by, Action.CLASS_ARCHIVED if archived else Action.CLASS_UNARCHIVED, klass=klass)
