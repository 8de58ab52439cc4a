"""Counts how much of each lesson a learner has solved. Due dates and limits play no part."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import F

from ..accounts.models import User
from ..courses.models import Lesson, Question
from .grades import total
from .work import WorkTable


@dataclass(frozen=True)
class Progress:
    questions: int = 0
    points: float = 0
    tried: int = 0
    solved: int = 0
    earned: float = 0

    def __add__(self, other: "Progress") -> "Progress":
        return Progress(
            self.questions + other.questions,
            total([self.points, other.points]),
            self.tried + other.tried,
            self.solved + other.solved,
            total([self.earned, other.earned]),
        )

    @property
    def done(self) -> bool:
        return 0 < self.solved == self.questions

    @property
    def percent(self) -> int:
        """The share of the points earned. It reaches 100 only when every question is solved."""
        return 100 if self.done else min(round(100 * self.earned / (self.points or 1)), 99)


class ProgressTable:
    """Loads the Progress of many learners in many lessons in a fixed number of queries."""

    def __init__(
        self, learners: Iterable[User], lessons: Iterable[Lesson], withheld: Collection[int] = ()
    ) -> None:
        """Work on the `withheld` questions is left out."""
        self._totals: defaultdict[int, Progress] = defaultdict(Progress)
        self._made: defaultdict[tuple[int, int], Progress] = defaultdict(Progress)
        # Outside a class nobody marks by hand, so only what is graded at once is progress.
        questions = Question.live.filter(
            lesson__in=list(lessons), voided=False, current__rubric_share__lt=1
        )
        tested = F("current__points") * (1 - F("current__rubric_share"))
        worth = {}
        for question, lesson, points in questions.values_list("pk", "lesson", tested):
            worth[question] = (lesson, points)
            self._totals[lesson] += Progress(questions=1, points=points)
        table = WorkTable([learner.pk for learner in learners], worth.keys() - set(withheld))
        for learner, question in table.answers.keys() | table.scored_by_hand():
            (lesson, points), work = worth[question], table.of(learner, question)
            if work.score is not None:
                made = Progress(tried=1, solved=int(work.solved), earned=work.score * points)
                self._made[learner, lesson] += made

    def of(self, learner: User | None, lesson: Lesson) -> Progress:
        return self._totals[lesson.pk] + self._made[learner.pk if learner else 0, lesson.pk]
