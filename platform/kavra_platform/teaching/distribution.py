"""How a class did in one assignment, and reminders to those who have not submitted."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean, median

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, Enrolment
from ..notifications.models import Notification
from ..notifications.notify import notify
from ..scoring.gradebook import Gradebook
from ..scoring.schedule import ExamRules

BINS = 10
REMIND_AT_MOST_EVERY = timedelta(hours=1)


@dataclass(frozen=True)
class Distribution:
    points: float
    earned: list[float]
    waiting: int
    excused: int
    not_submitted: list[Enrolment]
    to_remind: list[int]
    """The accounts of those who can still submit."""

    @property
    def mean(self) -> float | None:
        return fmean(self.earned) if self.earned else None

    @property
    def median(self) -> float | None:
        return median(self.earned) if self.earned else None

    @property
    def bins(self) -> list[tuple[int, int, int]]:
        """Each has its lowest and highest percent, and a count. The last includes full marks."""
        shares = (round(BINS * each / (self.points or 1), 6) for each in self.earned)
        counts, width = Counter(min(int(share), BINS - 1) for share in shares), 100 // BINS
        return [(n * width, (n + 1) * width - (n < BINS - 1), counts[n]) for n in range(BINS)]

    @property
    def tallest(self) -> int:
        return max(count for *_range, count in self.bins) or 1


def distribution_of(assignment: Assignment) -> Distribution:
    book = Gradebook(assignment.klass, only=[assignment.pk])
    grades = {row.enrolment: row.grades[0] for row in book.rows(book.learners()) if row.grades}
    counted = {each: grade for each, grade in grades.items() if not grade.is_excused}
    idle = {
        each: grade.rules.phase
        for each, grade in counted.items()
        if grade.earned_so_far is None
        and not (isinstance(grade.rules, ExamRules) and grade.rules.sitting)
    }
    return Distribution(
        points=book.points.get(assignment, 0),
        earned=[grade.earned for grade in counted.values() if grade.earned is not None],
        waiting=sum(grade.is_waiting for grade in counted.values()),
        excused=len(grades) - len(counted),
        not_submitted=list(idle),
        to_remind=[
            e.user_id for e, phase in idle.items() if e.user_id and phase in ("open", "late")
        ],
    )


@transaction.atomic
def remind(assignment: Assignment, by: User) -> int:
    """Returns how many were reminded. Nobody is reminded of an assignment twice in an hour."""
    klass, lesson, kind = assignment.klass, assignment.lesson, Notification.Kind.REMINDER
    klass.lock()
    path = reverse("lesson", args=[klass.course.slug, lesson.slug])
    since = timezone.now() - REMIND_AT_MOST_EVERY
    told = Notification.objects.filter(klass=klass, kind=kind, path=path, created_at__gt=since)
    if users := set(distribution_of(assignment).to_remind) - set(
        told.values_list("user", flat=True)
    ):
        notify(klass, users, kind, lesson.title, path)
        record(by, Action.REMINDER_SENT, klass=klass, lesson=lesson.slug, count=len(users))
    return len(users)
