import socket
from typing import Any

from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext

from ..grading.registry import QueueTask, register
from .models import Probe
from .probe import grade_with


@register
class AnswerProbe(QueueTask):
    kind = "probe"
    label = _("Test by kavra doctor")
    reply: dict[str, Any] | None = None

    def run(self, context: GradingContext) -> None:
        self.reply = grade_with(context.sandbox)

    def store(self) -> str:
        reply = self.reply or {"host": socket.gethostname(), "verdicts": ["failed"]}
        Probe.objects.filter(pk=self.subject).update(reply=reply)
        return "answered" if self.reply else "failed"
