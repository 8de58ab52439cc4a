"""Works out who gains and who loses by a regrade, in gradebooks and in progress."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..accounts.models import User
from ..classes.models import Assignment
from ..scoring.changes import Changes, changes_between, points_in
from ..scoring.gradebook import AssumedResults, Gradebook
from ..scoring.queries import answers_of
from ..scoring.work import EnrolmentRules, WorkTable
from .actions import entries_to_apply
from .models import Regrade


@dataclass(frozen=True)
class ProgressChange:
    """A learner's score on the question before and after, in percent."""

    learner: User
    before: int
    after: int


@dataclass(frozen=True)
class ScoreChanges:
    graded: list[Changes]
    gains: list[ProgressChange]
    losses: list[ProgressChange]
    """`gains` and `losses` are for learners who were not assigned the question."""
    unchanged: int
    overridden: int
    answers: int
    kept: int
    """Answers that no longer fit the question, and so keep their grade."""

    @property
    def gainers(self) -> int:
        return len(self.gains) + sum(len(changes.gains) for changes in self.graded)

    @property
    def losers(self) -> int:
        return len(self.losses) + sum(len(changes.losses) for changes in self.graded)


def _old_and_new_results(
    regrade: Regrade, *, never_lower: bool
) -> tuple[AssumedResults, AssumedResults]:
    old: dict[int, dict[str, Any]] = {}
    new: dict[int, dict[str, Any]] = {}
    entries = entries_to_apply(regrade, never_lower=never_lower)
    if regrade.applied_at:
        entries = regrade.entries.filter(old__isnull=False)
    for pk, before, after in entries.values_list("submission", "old_score", "new_score"):
        old[pk] = {"score": before}
        new[pk] = {"score": after} | ({"after_fault": True} if before is None else {})
    return old, new


def _in_gradebooks(regrade: Regrade, old: AssumedResults, new: AssumedResults) -> Iterator[Changes]:
    question = regrade.question_id
    for assignment in Assignment.objects.filter(questions__question=question).order_by(
        "klass", "pk"
    ):
        klass, states = assignment.klass, []
        learners = klass.enrolments.filter(dropped=False)
        for assumed, is_void in ((old, False), (new, True)):
            book = Gradebook(klass, [assignment.pk], {question: is_void} if regrade.voids else None)
            states.append(points_in(assignment, book.rows(learners, assumed)))
        yield changes_between(assignment, *states)


def score_changes(regrade: Regrade, *, never_lower: bool) -> ScoreChanges:
    """Compares scores without and with the regrade, using today's answers and rules.

    For an applied regrade, this is what undoing it would reverse.
    """
    question = regrade.question_id
    old, new = _old_and_new_results(regrade, never_lower=never_lower)
    graded = list(_in_gradebooks(regrade, old, new))
    touched = set(regrade.entries.values_list("submission__learner", flat=True))
    answers, classes = answers_of((touched, [question])), EnrolmentRules.of(touched)

    def table(assumed: AssumedResults) -> WorkTable:
        as_if = {
            whose: [each._replace(**assumed.get(each.id, {})) for each in theirs]
            for whose, theirs in answers.items()
        }
        return WorkTable(touched, [question], classes, as_if)

    tables, overridden = (table(old), table(new)), set()
    gains, losses = list[ProgressChange](), list[ProgressChange]()
    moved = {c.enrolment.user_id for changes in graded for c in changes.gains + changes.losses}
    for user in sorted(User.objects.in_bulk(touched).values(), key=lambda u: u.name.casefold()):
        before, after = (each.of(user.pk, question) for each in tables)
        was, becomes = before.score or 0, after.score or 0
        if before.by_hand:
            overridden.add(user.pk)
        elif not before.assigned and was != becomes:
            moved.add(user.pk)
            change = ProgressChange(user, round(100 * was), round(100 * becomes))
            (gains if becomes > was else losses).append(change)
    kept = regrade.entries.filter(new__isnull=True).count()
    unchanged = len(touched - overridden - moved)
    return ScoreChanges(
        graded, gains, losses, unchanged, len(overridden), regrade.entries.count(), kept
    )
