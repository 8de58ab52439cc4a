"""Schedules missed questions for review at growing intervals, from the stored answers alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter

from django.utils import timezone

from ..accounts.models import User
from ..courses.models import Question
from ..policy import course_access
from ..policy.exams import withheld_questions
from ..policy.learner import LearnerPolicy
from ..scoring.marks import is_right
from ..submissions.models import Submission

INTERVALS = [timedelta(days=days) for days in (1, 3, 7, 16, 35)]


@dataclass(frozen=True)
class ReviewCard:
    question: Question
    policy: LearnerPolicy
    due_at: datetime

    @property
    def is_due(self) -> bool:
        return self.due_at <= timezone.now()


def next_review(answers: Iterable[tuple[datetime, float]]) -> datetime | None:
    """Returns when a question is next due, given the time and score of each answer.

    A wrong answer restarts the intervals. A right one advances them only if the review was due.
    """
    due_at, passed = None, 0
    for at, score in answers:
        if not is_right(score):
            due_at, passed = at + INTERVALS[0], 0
        elif due_at and at >= due_at:
            passed += 1
            due_at = at + INTERVALS[passed] if passed < len(INTERVALS) else None
    return due_at


def review_queue(learner: User) -> list[ReviewCard]:
    """Returns the learner's reviews, soonest first.

    A question is left out while its lesson limits attempts or has not opened.
    """
    graded = Submission.objects.filter(learner=learner, result__score__isnull=False)
    answers = (
        graded.exclude(question__in=withheld_questions(learner))
        .order_by("question", "pk")
        .values_list("question", "received_at", "result__score")
    )
    due = {
        question: at
        for question, question_answers in groupby(answers, itemgetter(0))
        if (at := next_review((sent, score or 0) for _, sent, score in question_answers))
    }
    missed = Question.live.filter(
        pk__in=due, lesson__in=course_access.lessons(learner), voided=False
    )
    policies: dict[int, LearnerPolicy] = {}
    cards = []
    missed = missed.select_related("course", "lesson").defer("lesson__steps", "course__sections")
    for question in missed:
        policy = policies.setdefault(question.course_id, LearnerPolicy(learner, question.course))
        if not policy.limits(question.lesson_id) and not policy.is_question_shut(question):
            cards.append(ReviewCard(question, policy, due[question.pk]))
    return sorted(cards, key=lambda card: card.due_at)
