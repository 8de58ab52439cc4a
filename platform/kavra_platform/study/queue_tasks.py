from django.utils.translation import gettext_lazy as _

from kavra_grader.context import GradingContext
from kavra_grader.program import ProgramSpec
from kavra_grader.result import GradeResult

from ..answering.library import with_recorded_library
from ..courses.models import QuestionVersion
from ..grading.registry import QueueTask, register
from .models import Sample, ScratchRun
from .scratch_runs import KIND, example_spec


@register
class PrepareSample(QueueTask):
    """Runs an exercise's solution, and stores its output for the lesson's Read view."""

    kind = "sample"
    label = _("Sample output")
    result: GradeResult | None = None

    def run(self, context: GradingContext) -> None:
        version = QuestionVersion.objects.get(pk=self.subject)
        spec = version.spec
        # The first grading also runs the known mistakes. Doing it here spares a learner the wait.
        spec.grade(spec.right_answer(), version.language, context)
        self.result = spec.run(spec.right_answer(), context)

    def store(self) -> str:
        sample = Sample.objects.filter(pk=self.subject)
        if not self.result:
            sample.delete()
            return "failed"
        sample.update(result=self.result.model_dump(mode="json"))
        return "ready"


@register
class RunScratch(QueueTask):
    kind = KIND
    label = _("Example or playground")
    short_timeout = True
    result = GradeResult.failed()

    def run(self, context: GradingContext) -> None:
        run = ScratchRun.objects.select_related("version").get(pk=self.subject)
        if not run.version:
            self.result = example_spec(run.given["libraries"]).run(run.given["program"], context)
        elif isinstance(spec := with_recorded_library(run.version.spec, run.library), ProgramSpec):
            self.result = spec.play(run.given, context)

    def store(self) -> str:
        ScratchRun.objects.filter(pk=self.subject).update(
            result=self.result.model_dump(mode="json")
        )
        return self.result.verdict
