from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext
from kavra_grader.pointer import SEARCH_SECONDS, Pointer
from kavra_grader.result import GradeResult

from ..core import counters
from ..courses.models import QuestionVersion
from ..grading.registry import QueueTask, register
from ..submissions.models import Result, Submission
from . import pointers
from .library import with_recorded_library
from .waiting import notify_graded

# Plain SQL, since every answer runs it.
SUBMISSION = "SELECT * FROM submissions_submission WHERE id = %s"


def _load(pk: int) -> Submission:
    if not (found := list(Submission.objects.raw(SUBMISSION, [pk]))):
        raise Submission.DoesNotExist("it was deleted")
    submission: Submission = found[0]
    submission.version = QuestionVersion.load(submission.version_id)
    return submission


@register
class GradeSubmission(QueueTask):
    kind = "submission"
    label = _("Submission")
    short_timeout = True
    submission: Submission | None = None
    result = GradeResult.failed()
    began: datetime | None = None

    def run(self, context: GradingContext) -> None:
        self.began = timezone.now()
        submission = self.submission = _load(self.subject)
        spec = with_recorded_library(submission.spec, submission.library)
        if submission.mode == Submission.Mode.RUN:
            run = spec.run_shown_tests if submission.sitting else spec.run
            self.result = run(submission.answer, context)
        else:
            self.result = spec.grade(submission.answer, submission.language, context)

    def store(self) -> str:
        if not (
            submission := self.submission or Submission.objects.filter(pk=self.subject).first()
        ):
            return "deleted"
        Result.record(submission, self.result)
        is_searched = self.result.score is not None and not submission.sitting
        if is_searched and submission.version.spec.may_point(self.result):
            pointers.request_pointer(submission)
        notify_graded(submission.pk)
        transaction.on_commit(lambda: self._count(submission))
        return self.result.verdict

    def _count(self, submission: Submission) -> None:
        counters.count_verdict(submission.mode, self.result.verdict)
        if self.began:
            counters.count_seconds("waiting", (self.began - submission.received_at).total_seconds())
            counters.count_seconds("grading", (timezone.now() - self.began).total_seconds())


@register
class FindPointer(QueueTask):
    kind = pointers.KIND
    label = _("Search for a faulty line")
    optional = True
    pointer: Pointer | None = None
    is_dropped = False

    def run(self, context: GradingContext) -> None:
        submission = _load(self.subject)
        self.is_dropped = pointers.is_overdue(submission.result)
        if not self.is_dropped:
            spec = with_recorded_library(submission.spec, submission.library)
            result, seconds = submission.result.as_grade_result(), SEARCH_SECONDS
            self.pointer = spec.point(submission.answer, result, context, seconds)

    def store(self) -> str:
        # Loaded again, since a guest may have signed in meanwhile.
        if not self.pointer or not (found := Submission.objects.filter(pk=self.subject).first()):
            return "dropped" if self.is_dropped else "not found"
        pointers.store_pointer(found, self.pointer)
        return "found"
