"""The named mistakes that one learner makes most often."""

from dataclasses import dataclass

from django.db.models import Count, Max

from kavra_grader.text import Text

from ..accounts.models import User
from ..policy.exams import withheld_questions
from ..submissions.models import Result

MAX_MISTAKES = 6


@dataclass(frozen=True)
class CommonMistake:
    times: int
    questions: int
    latest: Result

    @property
    def message(self) -> Text | None:
        feedback = self.latest.as_grade_result().feedback
        return next((item.message for item in feedback if item.code == "mistake"), None)


def common_mistakes(learner: User) -> list[CommonMistake]:
    named = Result.objects.filter(submission__learner=learner).exclude(mistake="")
    named = named.exclude(submission__question__in=withheld_questions(learner))
    counts = named.values_list("mistake").annotate(
        times=Count("pk"), questions=Count("submission__question", distinct=True), latest=Max("pk")
    )
    commonest = list(counts.order_by("-times", "-latest")[:MAX_MISTAKES])
    with_lessons = Result.objects.select_related(
        "submission__question__course", "submission__question__lesson"
    )
    results = with_lessons.in_bulk([latest for *_, latest in commonest])
    return [
        CommonMistake(times, questions, results[latest])
        for _, times, questions, latest in commonest
    ]
