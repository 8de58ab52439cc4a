from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext

from ..classes.models import Sitting
from ..grading.registry import QueueTask, register
from .collection import KIND, collect


@register
class CollectSitting(QueueTask):
    kind = KIND
    label = _("Answers of an exam")
    count: int | None = None

    def run(self, context: GradingContext) -> None:
        self.count = collect(self.subject)

    def store(self) -> str:
        if self.count is None:
            # An exam's answers are never given up on, so the next heartbeat queues it again.
            Sitting.objects.filter(pk=self.subject).update(needs_collecting=True)
            return "failed"
        return f"{self.count} answers"
