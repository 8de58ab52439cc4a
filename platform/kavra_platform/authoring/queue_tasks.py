from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from kavra_grader.check import check_inspected
from kavra_grader.context import GradingContext
from kavra_grader.files.problems import LessonError
from kavra_grader.result import GradeResult

from ..courses.models import read_file
from ..grading.registry import QueueTask, register
from .contents import store_contents, uploaded_question
from .models import Trial, Upload, delete_unused_files
from .parsing import inspect_upload
from .problems import problem_as_json, scratch_folder
from .variant_pools import draw_pools, files_with_pools

MAX_PROBLEMS = 200
NOT_CHECKED = {
    "file": "",
    "line": 1,
    "column": 1,
    "level": "error",
    "message": "the check broke off through a fault of ours; send the files again",
}


@register
class CheckUpload(QueueTask):
    kind = "upload"
    label = _("Check of an upload")
    problems: list[dict[str, Any]] = [NOT_CHECKED]
    revision: int | None = None
    checked_file = ""

    def run(self, context: GradingContext) -> None:
        upload = Upload.objects.get(pk=self.subject)
        self.revision = upload.revision
        if not upload.files.filter(pk=upload.sha256).exists():
            # An earlier ticket has checked this revision.
            return
        with scratch_folder() as folder:
            try:
                inspection = inspect_upload(upload.name, read_file(upload.sha256), folder)
                with suppress(LessonError):
                    pools = draw_pools(files := inspection.files(), upload.into, context)
                    inspection = replace(inspection, pools=pools)
                    # At once, so that the author can preview while the programs run.
                    if all(pool.variants for pool in pools.values()):
                        store_contents(upload, files_with_pools(files, pools))
                found = [] if upload.checked else list(check_inspected(inspection, context))
            except LessonError as error:
                found = error.problems
        # Errors first, so that cutting the list short can never make it look sound.
        found.sort(key=lambda problem: problem.level != "error")
        self.problems = [
            problem_as_json(each, folder, upload.name) for each in found[:MAX_PROBLEMS]
        ]
        self.checked_file = upload.sha256

    def store(self) -> str:
        upload = Upload.objects.filter(pk=self.subject, problems=None)
        if self.revision:
            upload = upload.filter(revision=self.revision)
        upload.update(problems=self.problems)
        if self.checked_file and self.revision:
            # Its lessons and files are stored by now, so the zip would be a second copy of them.
            Upload.files.through.objects.filter(
                upload=self.subject, upload__revision=self.revision, storedfile=self.checked_file
            ).delete()
            delete_unused_files()
        return f"{len(self.problems)} problems"


@register
class GradeTrial(QueueTask):
    kind = "trial"
    label = _("Answer in a preview")
    result = GradeResult.failed()

    def run(self, context: GradingContext) -> None:
        trial = Trial.objects.select_related("upload").get(pk=self.subject)
        if not (
            spec := uploaded_question(trial.upload, trial.lesson, trial.question, trial.variant)
        ):
            raise Trial.DoesNotExist("its question is gone")
        if trial.is_run:
            self.result = spec.run(trial.answer, context)
        else:
            self.result = spec.grade(trial.answer, trial.language, context)

    def store(self) -> str:
        Trial.objects.filter(pk=self.subject).update(result=self.result.model_dump(mode="json"))
        return self.result.verdict
