"""Finds learners who recently tried a question several times without solving it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from ..classes.models import Enrolment
from ..courses.models import Question
from ..scoring.marks import attempts_left
from ..study.models import HintUse
from ..submissions.models import Submission
from .scope import Scope
from .scores import scored_by_hand, work_on
from .timeline import with_verdicts_only

STUCK_AFTER_ATTEMPTS = 3
RECENT = timedelta(days=14)
UNSOLVED = """
    SELECT r.learner_id, r.question_id, COUNT(*), MAX(r.submission_id)
    {attempts} GROUP BY r.learner_id, r.question_id
    HAVING COUNT(*) >= {fewest} AND MAX(r.score) < 1 AND MAX(r.received_at) >= %(start)s
    ORDER BY MAX(r.received_at) DESC, MAX(r.submission_id) DESC
"""


class StuckRow(NamedTuple):
    learner: int
    question: int
    attempts: int
    latest: int


@dataclass(frozen=True)
class StuckLearner:
    enrolment: Enrolment
    question: Question
    attempts: int
    hints: int
    latest: Submission


def stuck_rows(scope: Scope) -> list[StuckRow]:
    """Returns the most recent first.

    With a lower attempt limit, using up all attempts counts too.
    """
    limits = dict(scope.klass.assignments.order_by().values_list("lesson", "attempts"))
    needed = {
        pk: min(limits.get(question.lesson_id) or STUCK_AFTER_ATTEMPTS, STUCK_AFTER_ATTEMPTS)
        for pk, question in scope.questions.items()
    }
    start = scope.start if scope.first_day else scope.now - RECENT
    statement = UNSOLVED.replace(
        "{fewest}", f"{min(needed.values(), default=STUCK_AFTER_ATTEMPTS):d}"
    )
    rows = map(StuckRow._make, scope.rows(statement, start=start))
    unsolved = {(s.learner, s.question): s for s in rows if s.attempts >= needed[s.question]}
    few = {pair for pair, row in unsolved.items() if row.attempts < STUCK_AFTER_ATTEMPTS}
    for pair, work in work_on(scope, few | (scored_by_hand(scope) & unsolved.keys())).items():
        used_up = any(attempts_left(work.answers, each.rules) == 0 for each in work.assigned)
        if work.solved or (pair in few and not used_up):
            del unsolved[pair]
    return list(unsolved.values())


def stuck_learners(scope: Scope, some: Sequence[StuckRow]) -> list[StuckLearner]:
    learners = {row.learner for row in some}
    enrolments = scope.enrolments.filter(user__in=learners).select_related("section")
    by_user = {enrolment.user_id: enrolment for enrolment in enrolments}
    opened = HintUse.objects.filter(
        learner__in=learners, question__in={row.question for row in some}, opened_at__lt=scope.end
    )
    hints = Counter(opened.values_list("learner", "question"))
    latest = with_verdicts_only(Submission.objects.all()).in_bulk([row.latest for row in some])
    return [
        StuckLearner(
            by_user[user], scope.questions[question], count, hints[user, question], latest[pk]
        )
        for user, question, count, pk in some
        if user in by_user and pk in latest
    ]
