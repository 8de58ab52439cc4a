"""The mistakes that one learner makes again and again."""

from dataclasses import dataclass

from django.db.models import Count, Max

from kavra_grader.text import Text

from ..accounts.models import User
from ..submissions.models import Result

MAX_HABITS = 6


@dataclass(frozen=True)
class Habit:
    times: int
    questions: int
    latest: Result

    @property
    def message(self) -> Text | None:
        feedback = self.latest.as_grade_result().feedback
        return next((item.message for item in feedback if item.code == "mistake"), None)


def habits_of(learner: User) -> list[Habit]:
    named = Result.objects.filter(submission__learner=learner).exclude(mistake="")
    counts = named.values_list("mistake").annotate(
        times=Count("pk"), questions=Count("submission__question", distinct=True), latest=Max("pk")
    )
    most = list(counts.order_by("-times", "-latest")[:MAX_HABITS])
    with_places = Result.objects.select_related(
        "submission__question__course", "submission__question__lesson"
    )
    results = with_places.in_bulk([latest for *_, latest in most])
    return [Habit(times, questions, results[latest]) for _, times, questions, latest in most]
