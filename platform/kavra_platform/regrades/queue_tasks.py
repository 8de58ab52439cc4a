import time

from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext
from kavra_grader.question import InvalidAnswer

from ..answering.library import LibraryIncomplete, with_recorded_library
from ..grading import queue
from ..grading.registry import QueueTask, register
from ..submissions.models import Result
from .models import Entry, Regrade

BATCH = 200
BATCH_SECONDS = 0.5


@register
class RegradeBatch(QueueTask):
    """Regrades a few submissions and queues itself again, so that live answers never wait long."""

    kind = "regrade"
    label = _("Part of a regrade")
    entries: list[Entry] | None = None

    def run(self, context: GradingContext) -> None:
        regrade = Regrade.objects.select_related("version").get(pk=self.subject)
        spec, entries, ends = regrade.version.spec, [], time.monotonic() + BATCH_SECONDS
        for entry in regrade.entries.filter(graded=False).select_related("submission")[:BATCH]:
            language = entry.submission.language
            try:
                answer = spec.parse_stored(entry.submission.answer, language)
                result = with_recorded_library(spec, entry.submission.library).grade(
                    answer, language, context
                )
                entry.new_score, entry.new = (
                    result.score,
                    Result.columns(result, regrade.version, entry.submission),
                )
            except (InvalidAnswer, LibraryIncomplete):
                entry.new = None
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
