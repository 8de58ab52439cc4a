"""The kinds of work that need a sandbox, and so go through the queue."""

from abc import ABC, abstractmethod

from django.utils.module_loading import import_string

from kavra_grader.context import GradingContext

# By name, since each of these also puts its work into the queue.
CHORES = {
    "submission": "kavra_platform.answering.chore.GradeSubmission",
    "upload": "kavra_platform.authoring.chores.CheckUpload",
    "trial": "kavra_platform.authoring.chores.GradeTrial",
    "regrade": "kavra_platform.regrades.chore.RegradeSome",
    "sample": "kavra_platform.study.samples.PrepareSample",
    "probe": "kavra_platform.operations.probe.AnswerProbe",
}


class Chore(ABC):
    """Work on the row numbered `subject`. It may be done twice, but is stored only once."""

    hasty = False
    """Whether to try it in haste first, and let others go ahead if it runs long."""

    def __init__(self, subject: int) -> None:
        self.subject = subject

    @abstractmethod
    def do(self, context: GradingContext) -> None:
        """Works the outcome out, and changes nothing."""

    @abstractmethod
    def store(self) -> str:
        """Stores what `do` found, or a fault of ours if it never got that far. Says which."""


def chore_for(kind: str, subject: int) -> Chore:
    chore: Chore = import_string(CHORES[kind])(subject)
    return chore
