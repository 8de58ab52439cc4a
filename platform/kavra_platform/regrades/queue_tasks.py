import time

from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext
from kavra_grader.question import InvalidAnswer
from kavra_grader.result import GradeResult

from ..answering.library import LibraryIncomplete, with_recorded_library
from ..courses.models import QuestionVersion
from ..grading import queue
from ..grading.registry import QueueTask, register
from ..submissions.models import Result, Submission
from .models import Entry, Regrade

BATCH = 200
BATCH_SECONDS = 0.5


def _regraded(
    submission: Submission, version: QuestionVersion, context: GradingContext
) -> GradeResult | None:
    """Returns None if the answer does not fit this version, or the version lacks its variant."""
    if not (spec := version.spec_for(submission.variant)):
        return None
    try:
        answer = spec.parse_stored(submission.answer, submission.language)
        spec = with_recorded_library(spec, submission.library)
        return spec.grade(answer, submission.language, context)
    except (InvalidAnswer, LibraryIncomplete):
        return None


@register
class RegradeBatch(QueueTask):
    """Regrades a few submissions and queues itself again, so that live answers never wait long."""

    kind = "regrade"
    label = _("Part of a regrade")
    entries: list[Entry] | None = None

    def run(self, context: GradingContext) -> None:
        regrade = Regrade.objects.select_related("version").get(pk=self.subject)
        entries, ends = [], time.monotonic() + BATCH_SECONDS
        for entry in regrade.entries.filter(graded=False).select_related("submission")[:BATCH]:
            if result := _regraded(entry.submission, regrade.version, context):
                entry.new_score = result.score
                entry.new = Result.columns(result, regrade.version, entry.submission)
            entry.graded = True
            entries.append(entry)
            if time.monotonic() > ends:
                break
        self.entries = entries

    def store(self) -> str:
        regrade = Regrade.objects.get(pk=self.subject)
        Entry.objects.bulk_update(self.entries or [], ["graded", "new_score", "new"])
        if self.entries is None:
            regrade.state = Regrade.State.FAILED
        elif regrade.entries.filter(graded=False).exists():
            queue.enqueue("regrade", regrade.pk, regrade.started_by_id, background=True)
        else:
            regrade.state = Regrade.State.READY
        regrade.save(update_fields=["state"])
        return regrade.state
