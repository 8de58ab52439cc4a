from typing import Any

from kavra_grader.bench import Bench
from kavra_grader.check import check_path
from kavra_grader.files.problems import LessonError
from kavra_grader.result import Result

from ..grading.chores import Chore
from .files import as_record, lay_out, lessons_of, scratch_folder
from .models import Trial, Upload

MOST_PROBLEMS = 200
NOT_CHECKED = {
    "file": "",
    "line": 1,
    "column": 1,
    "level": "error",
    "message": "the check broke off through a fault of ours; send the files again",
}


class CheckUpload(Chore):
    problems: list[dict[str, Any]] = [NOT_CHECKED]
    revision: int | None = None

    def do(self, bench: Bench) -> None:
        upload = Upload.objects.get(pk=self.subject)
        self.revision = upload.revision
        with scratch_folder() as folder:
            try:
                found = list(check_path(lay_out(upload, folder), bench))
            except LessonError as error:
                found = error.problems
        # Errors first, so that cutting the list short can never make it look sound.
        found.sort(key=lambda problem: problem.level != "error")
        self.problems = [as_record(each, folder, upload.name) for each in found[:MOST_PROBLEMS]]

    def store(self) -> str:
        upload = Upload.objects.filter(pk=self.subject, problems=None)
        if self.revision:
            upload = upload.filter(revision=self.revision)
        upload.update(problems=self.problems)
        return f"{len(self.problems)} problems"


class GradeTrial(Chore):
    result = Result.failed()

    def do(self, bench: Bench) -> None:
        trial = Trial.objects.select_related("upload").defer("upload__data").get(pk=self.subject)
        spec = lessons_of(trial.upload)[trial.lesson].questions[trial.question]
        if trial.is_run:
            self.result = spec.run(trial.answer, bench)
        else:
            self.result = spec.grade(trial.answer, trial.language, bench)

    def store(self) -> str:
        Trial.objects.filter(pk=self.subject).update(result=self.result.model_dump(mode="json"))
        return self.result.verdict
