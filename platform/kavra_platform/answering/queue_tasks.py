from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext
from kavra_grader.result import GradeResult

from ..core import counters
from ..courses.models import QuestionVersion
from ..grading.registry import QueueTask, register
from ..submissions.models import Result, Submission
from .library import with_recorded_library
from .waiting import notify_graded

# Plain SQL, since every answer runs it.
SUBMISSION = "SELECT * FROM submissions_submission WHERE id = %s"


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
        if not (found := list(Submission.objects.raw(SUBMISSION, [self.subject]))):
            raise Submission.DoesNotExist("it was deleted")
        submission = self.submission = found[0]
        submission.version = QuestionVersion.load(submission.version_id)
        spec = with_recorded_library(submission.version.spec, submission)
        if submission.mode == Submission.Mode.RUN:
            self.result = spec.run(submission.answer, context)
        else:
            self.result = spec.grade(submission.answer, submission.language, context)

    def store(self) -> str:
        if not (
            submission := self.submission or Submission.objects.filter(pk=self.subject).first()
        ):
            return "deleted"
        Result.record(submission, self.result)
        notify_graded(submission.pk)
        transaction.on_commit(lambda: self._count(submission))
        return self.result.verdict

    def _count(self, submission: Submission) -> None:
        counters.count_verdict(submission.mode, self.result.verdict)
        if self.began:
            counters.count_seconds("waiting", (self.began - submission.received_at).total_seconds())
            counters.count_seconds("grading", (timezone.now() - self.began).total_seconds())
