"""Who has started an exam, who is working, who has finished, and who has lost contact."""

from collections import Counter
from dataclasses import dataclass

from django.db import models
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ..classes.models import Assignment, Enrolment
from ..scoring.schedule import ExamRules, Schedule
from ..study.models import Draft
from ..submissions.models import Submission
from .sittings import LOST_AFTER


class Status(models.TextChoices):
    LOST = "lost", _("Lost contact")
    WORKING = "working", _("Working")
    NOT_STARTED = "not_started", _("Not started")
    HANDED_IN = "handed_in", _("Handed in")
    TIME_UP = "time_up", _("Time ran out")


@dataclass(frozen=True)
class Attendance:
    enrolment: Enrolment
    rules: ExamRules
    answered: int = 0

    @property
    def status(self) -> Status:
        if not (sitting := self.rules.sitting):
            return Status.NOT_STARTED
        if not sitting.seconds_left:
            return Status.HANDED_IN if sitting.handed_in else Status.TIME_UP
        return Status.LOST if timezone.now() - sitting.last_seen_at > LOST_AFTER else Status.WORKING

    @property
    def minutes_left(self) -> int:
        return round(self.rules.sitting.seconds_left / 60) if self.rules.sitting else 0


def attendance(exam: Assignment, enrolments: list[Enrolment]) -> list[Attendance]:
    """Those who have lost contact come first."""
    schedule, users = Schedule([exam.klass], only=enrolments), exam.sittings.values("user")
    saved = Draft.objects.filter(learner__in=users, question__in=exam.questions.values("question"))
    answered: dict[int | None, int] = dict(saved.values_list("learner").annotate(Count("pk")))
    given = Submission.objects.filter(learner__in=users, sitting__in=exam.sittings.values("pk"))
    graded = given.filter(mode="submit").values_list("learner")
    for learner, count in graded.annotate(Count("question", distinct=True)):
        answered[learner] = max(count, answered.get(learner, 0))
    rows = [
        Attendance(each, rules, answered.get(each.user_id, 0))
        for each in enrolments
        if isinstance(rules := schedule.of(each)[exam.lesson_id], ExamRules)
    ]
    return sorted(rows, key=lambda row: row.status is not Status.LOST)


def count_by_status(rows: list[Attendance]) -> list[tuple[Status, int]]:
    counts = Counter(row.status for row in rows)
    return [(status, counts[status]) for status in Status]


def sittings_being_graded(exam: Assignment) -> int:
    ended = exam.sittings.filter(ends_at__lt=timezone.now())
    theirs = Submission.objects.filter(learner__in=ended.values("user"), mode="submit")
    waiting = theirs.filter(sitting__in=ended.values("pk"), result=None).values("sitting")
    return ended.filter(models.Q(collected__isnull=True) | models.Q(pk__in=waiting)).count()
