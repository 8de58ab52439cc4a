"""Who gains and who loses by a regrade. A learner's score is that of their best answer."""

from collections import defaultdict
from dataclasses import dataclass

from ..accounts.models import User
from ..submissions.models import Override, Submission
from .models import Regrade


@dataclass(frozen=True)
class Change:
    """Scores in percent."""

    learner: User
    before: int
    after: int


@dataclass(frozen=True)
class Effect:
    gains: list[Change]
    losses: list[Change]
    unchanged: int
    overridden: int
    answers: int
    kept: int
    """Answers that no longer fit the question, and so keep their grade."""


def effect_of(regrade: Regrade, *, never_lower: bool) -> Effect:
    entries = regrade.entries.values_list("submission", "old_score", "new_score")
    regraded = {submission: (old, new) for submission, old, new in entries}
    answers = Submission.objects.filter(question=regrade.question_id, mode=Submission.Mode.SUBMIT)
    if regrade.applied_at:
        answers = answers.filter(received_at__lte=regrade.applied_at)
    best: defaultdict[int, tuple[float, float]] = defaultdict(lambda: (0, 0))
    touched = set()
    for number, learner, score in answers.values_list("pk", "learner", "result__score"):
        old, new = regraded.get(number, (score, None))
        old = old or 0
        new = old if new is None else max(old, new) if never_lower else new
        best[learner] = (max(best[learner][0], old), max(best[learner][1], new))
        if number in regraded:
            touched.add(learner)
    overrides = Override.objects.filter(question=regrade.question_id)
    overridden = touched & set(overrides.values_list("learner", flat=True))
    moved = {learner for learner in touched - overridden if len(set(best[learner])) > 1}
    gains: list[Change] = []
    losses: list[Change] = []
    for user in sorted(User.objects.in_bulk(moved).values(), key=lambda user: user.name.casefold()):
        before, after = best[user.pk]
        change = Change(user, round(100 * before), round(100 * after))
        (gains if after > before else losses).append(change)
    kept = sum(new is None for _, new in regraded.values())
    unchanged = len(touched - overridden - moved)
    return Effect(gains, losses, unchanged, len(overridden), len(regraded), kept)
