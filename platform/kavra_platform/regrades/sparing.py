"""An answer that failed through our fault was no attempt, and a regrade must not make it cost one.

With a score it would use up an attempt, or push a later answer past the limit.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from kavra_grader.result import Verdict

from ..accounts.models import User
from ..classes.gradebook import Mark, count_answer
from ..classes.standing import Standing
from ..classes.terms import Terms
from ..submissions.models import Result
from .models import Entry, Regrade

Attempt = tuple[datetime, float]


def _mark(terms: Terms, attempts: list[Attempt]) -> float:
    marks: dict[int, Mark] = {}
    for at, score in sorted(attempts):
        count_answer(marks, 0, terms, at, score)
    return marks[0].score if marks else 0


def _is_worth_it(limits: list[Terms], attempts: list[Attempt], new: Attempt) -> bool:
    counting = [terms for terms in limits if terms.credit(new[0]) is not None]
    gains = [_mark(terms, [*attempts, new]) - _mark(terms, attempts) for terms in counting]
    is_best = new[1] > max((score for _, score in attempts), default=0)
    return not gains or (min(gains) >= 0 and (is_best or max(gains) > 0))


def failed_entries(regrade: Regrade) -> list[Entry]:
    """Those that could count as an attempt, the best first."""
    failed = regrade.entries.filter(
        new_score__isnull=False,
        submission__as_guest=False,
        submission__result__verdict=Verdict.FAILED,
    )
    with_learners = failed.select_related("submission__result", "submission__learner")
    return list(with_learners.order_by("-new_score", "submission"))


def worth_an_attempt(regrade: Regrade, failed: list[Entry]) -> Iterator[Entry]:
    """Call once all other answers have their new results."""
    by_learner: defaultdict[User, list[Entry]] = defaultdict(list)
    for entry in failed:
        by_learner[entry.submission.learner].append(entry)
    question = regrade.question
    for learner, entries in by_learner.items():
        terms = Standing(learner, question.course).terms(question.lesson_id)
        limits = [each for each in terms if each.attempts]
        results = Result.objects.filter(learner=learner, question=question, as_guest=False)
        rows = results.values_list("received_at", "score")
        attempts = [(at, score) for at, score in rows if at and score is not None]
        for entry in entries:
            new = (entry.submission.received_at, entry.new_score or 0)
            if _is_worth_it(limits, attempts, new):
                attempts.append(new)
                yield entry
