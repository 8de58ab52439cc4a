"""How far each learner has come in each lesson, and where people stop."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from ..classes.models import Enrolment
from ..courses.models import Lesson
from ..scoring.marks import is_right
from .database import as_datetime
from .scope import Scope
from .scores import scored_by_hand, work_on, wrong_after_right

INACTIVE_AFTER = timedelta(days=7)
BY_LESSON = """
    SELECT learner_id, q.lesson_id, SUM(solved), MIN(earliest), MAX(latest) FROM (
        SELECT r.learner_id, r.question_id, CASE WHEN MAX(r.score) >= 1 THEN 1 ELSE 0 END AS solved,
            MIN(r.received_at) AS earliest, MAX(r.received_at) AS latest
        {attempts} AND r.received_at >= %(start)s GROUP BY r.learner_id, r.question_id
    ) responses JOIN courses_question q ON q.id = question_id GROUP BY learner_id, q.lesson_id
"""


@dataclass(frozen=True, slots=True)
class Learner:
    """One learner's progress.

    `solved` counts the solved questions in each lesson that they attempted.
    """

    enrolment: Enrolment
    solved: dict[int, int]
    last_at: datetime | None
    last_lesson: int | None

    @property
    def total(self) -> int:
        return sum(self.solved.values())


@dataclass(frozen=True)
class LessonProgress:
    """How many learners started, finished or stopped at a lesson.

    `solved` totals their questions.
    """

    lesson: Lesson
    questions: int
    started: int
    finished: int
    stopped: int
    solved: int

    @property
    def unfinished(self) -> int:
        return self.started - self.finished


class Progress:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        solved: defaultdict[int | None, dict[int, int]] = defaultdict(dict)
        last: dict[int | None, tuple[datetime, int]] = {}
        rows = scope.rows(BY_LESSON)
        for user, lesson, count, _, stored in rows:
            solved[user][lesson], latest = int(count), (as_datetime(stored), lesson)
            last[user] = max(last.get(user, latest), latest)
        # Scores set by hand have no date, so they count only when no period is chosen.
        if not scope.first_day and not scope.last_day:
            special = work_on(scope, scored_by_hand(scope) | wrong_after_right(scope))
            for (user, question), work in special.items():
                lesson = scope.questions[question].lesson_id
                was_counted = any(is_right(answer.score) for answer in work.answers)
                solved[user][lesson] = solved[user].get(lesson, 0) + work.solved - was_counted
        self.first_at = as_datetime(min(row[3] for row in rows)) if rows else None
        self.last_at = max(last.values())[0] if rows else None
        self.learners = [
            Learner(
                enrolment, solved[enrolment.user_id], *last.get(enrolment.user_id, (None, None))
            )
            for enrolment in scope.enrolments.only("klass", "user", "name", "number")
        ]

    @property
    def not_started(self) -> int:
        return sum(not learner.solved for learner in self.learners)

    @property
    def active(self) -> int:
        since = self.scope.now - INACTIVE_AFTER
        return sum(bool(each.last_at and each.last_at >= since) for each in self.learners)

    @property
    def share_solved(self) -> float | None:
        most = len(self.learners) * len(self.scope.questions)
        return sum(learner.total for learner in self.learners) / most if most else None

    def by_lesson(self) -> list[LessonProgress]:
        sizes = Counter(question.lesson_id for question in self.scope.questions.values())
        since = self.scope.now - INACTIVE_AFTER
        stopped = Counter(
            each.last_lesson
            for each in self.learners
            if each.last_at and each.last_at < since and each.total < len(self.scope.questions)
        )
        by_lesson = []
        for pk, lesson in self.scope.lessons.items():
            counts = [each.solved[pk] for each in self.learners if pk in each.solved]
            finished = counts.count(sizes[pk])
            by_lesson.append(
                LessonProgress(lesson, sizes[pk], len(counts), finished, stopped[pk], sum(counts))
            )
        return by_lesson
