"""Asks `scoring` about the cases that the dashboards' fast SQL counts cannot decide.

These are scores set by hand, attempt limits, and assignments where the last attempt counts.
"""

from collections import defaultdict
from collections.abc import Iterable

from ..classes.models import ClassOverride
from ..scoring.queries import Key, answers_of
from ..scoring.work import EnrolmentRules, Work, WorkTable
from ..submissions.models import Override
from .scope import Scope

RIGHT_THEN_WRONG = """
    SELECT r.learner_id, r.question_id {attempts} GROUP BY r.learner_id, r.question_id
    HAVING MAX(CASE WHEN r.score < 1 THEN r.received_at END)
        >= MIN(CASE WHEN r.score >= 1 THEN r.received_at END)
"""


def scored_by_hand(scope: Scope) -> set[Key]:
    own = ClassOverride.objects.filter(enrolment__in=scope.enrolments.exclude(user=None))
    wide = Override.objects.filter(learner__in=scope.enrolments.values("user"))
    pairs = [
        *own.values_list("enrolment__user", "question"),
        *wide.values_list("learner", "question"),
    ]
    return {(learner, question) for learner, question in pairs if question in scope.questions}


def wrong_after_right(scope: Scope) -> set[Key]:
    """Finds work where the last attempt counts, and a wrong answer followed a right one."""
    last = scope.klass.assignments.filter(scoring="last")
    asked = [
        pk for pk in last.values_list("questions__question", flat=True) if pk in scope.questions
    ]
    return {(learner, question) for learner, question in scope.rows(RIGHT_THEN_WRONG, asked)}


def work_on(scope: Scope, pairs: Iterable[Key]) -> dict[Key, Work]:
    """Scores the given work by this class's rules only, up to the end of the period."""
    by_question: defaultdict[int, list[int]] = defaultdict(list)
    for learner, question in pairs:
        by_question[question].append(learner)
    if not by_question:
        return {}
    learners = {learner for some in by_question.values() for learner in some}
    every = answers_of(*((some, [pk]) for pk, some in by_question.items()))
    end = scope.end
    answers = {key: [a for a in theirs if a.received_at < end] for key, theirs in every.items()}
    table = WorkTable(
        learners, by_question, EnrolmentRules(scope.enrolments.filter(user__in=learners)), answers
    )
    return {(one, pk): table.of(one, pk) for pk, some in by_question.items() for one in some}
