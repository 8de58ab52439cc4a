"""Works out one learner's mark on one question, and its reason, from answers and rules.

Every function takes the answers in the order in which they were received.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from .rules import Rules

FULL = 1
DIGITS = 12


class Answer(NamedTuple):
    """A submitted answer. If it has no score, it is `waiting` or it failed through our fault."""

    id: int
    received_at: datetime
    score: float | None
    as_guest: bool = False
    attempt_in: Sequence[int] | None = None
    """The classes in which it was sent as an attempt. In any other it is practice."""
    key_shown: bool = False
    after_fault: bool = False
    """It failed through our fault, and has its score from a regrade."""
    waiting: bool = False


class ManualScore(NamedTuple):
    """A score that staff set by hand, with their note."""

    score: float
    note: str


class Reason(StrEnum):
    BEST = "best"
    LAST = "last"
    PRACTICE = "practice"
    AFTER_FAULT = "after_fault"
    BY_HAND = "by_hand"


class Mark(NamedTuple):
    """What a question earned. `score` is 0 to 1, after any late penalty; `answer` earned it."""

    score: float
    reason: Reason
    attempts: int
    answer: Answer | None = None
    late: bool = False
    note: str = ""


def is_right(score: float | None) -> bool:
    return score is not None and score >= FULL


def _split_attempts(
    answers: Iterable[Answer], rules: Rules
) -> tuple[list[Answer], list[tuple[Answer, Reason]]]:
    """Returns the attempts, and the answers that use no attempt and can only raise the mark."""
    attempts: list[Answer] = []
    free: list[tuple[Answer, Reason]] = []
    limit, practised = rules.attempts, 0
    for answer in answers:
        is_graded = answer.score is not None or answer.waiting
        if answer.as_guest or not is_graded or not rules.takes_answers_at(answer.received_at):
            continue
        if answer.attempt_in is not None and rules.class_id not in answer.attempt_in:
            # Otherwise practice would get round the attempt limit, or profit from a shown key.
            is_within_limit = not limit or len(attempts) + practised < limit
            if rules.practice_counts and not answer.key_shown and is_within_limit:
                free.append((answer, Reason.PRACTICE))
            practised += 1
        elif answer.after_fault:
            free.append((answer, Reason.AFTER_FAULT))
        elif not limit or len(attempts) < limit:
            attempts.append(answer)
    return attempts, free


def mark_of(
    answers: Iterable[Answer], rules: Rules, by_hand: ManualScore | None = None
) -> Mark | None:
    """Returns the mark, or None if no answer counts. None is not the same as a score of 0."""
    attempts, free = _split_attempts(answers, rules)
    graded = [answer for answer in attempts if not answer.waiting]
    if by_hand:
        return Mark(round(by_hand.score, DIGITS), Reason.BY_HAND, len(graded), note=by_hand.note)
    if rules.last_counts:
        candidates = [(answer, Reason.LAST) for answer in graded[-1:]]
    else:
        candidates = [(answer, Reason.BEST) for answer in graded]
    mark = None
    for answer, reason in candidates + [each for each in free if each[0].score]:
        late = rules.phase_at(answer.received_at) == "late"
        score = round((answer.score or 0) * (rules.late_percent / 100 if late else 1), DIGITS)
        if not mark or score > mark.score:
            mark = Mark(score, reason, len(graded), answer, late)
    return mark


def attempts_left(answers: Iterable[Answer], rules: Rules) -> int | None:
    """Returns None if there is no limit. An answer that is being graded has used an attempt."""
    return rules.attempts - len(_split_attempts(answers, rules)[0]) if rules.attempts else None


def is_attempt(answers: Iterable[Answer], rules: Rules, at: datetime) -> bool:
    """Whether a new answer would be an attempt, and not practice."""
    return rules.takes_answers_at(at) and attempts_left(answers, rules) != 0


def can_lower(
    answers: Sequence[Answer], rules: Rules, by_hand: ManualScore | None, at: datetime
) -> bool:
    """Whether a new answer could lower the mark, supposing that waiting answers are right."""
    hoped = [a._replace(score=FULL, waiting=False) if a.waiting else a for a in answers]
    before = mark_of(hoped, rules, by_hand)
    after = mark_of([*hoped, Answer(0, at, 0)], rules, by_hand)
    return bool(before and after and after.score < before.score)


def progress_score(
    answers: Sequence[Answer], assigned: Iterable[Rules] = (), by_hand: ManualScore | None = None
) -> float | None:
    """Returns the score that progress pages show: the best one, whenever it was earned.

    Where the last attempt counts, the attempts that it replaced are left out.
    """
    if by_hand:
        return by_hand.score
    replaced: set[int] = set()
    for rules in assigned:
        if rules.last_counts and (mark := mark_of(answers, rules)):
            attempts = [
                answer for answer in _split_attempts(answers, rules)[0] if not answer.waiting
            ]
            earlier = answers[: answers.index(attempts[-1])] if attempts else ()
            replaced |= {answer.id for answer in earlier if answer != mark.answer}
    scores = (answer.score for answer in answers if answer.id not in replaced)
    return max((score for score in scores if score is not None), default=None)


def latest_right_answer(answers: Iterable[Answer]) -> Answer | None:
    """Prefers an answer sent while signed in: a guest on a shared computer may be someone else."""
    right = (answer for answer in answers if is_right(answer.score))
    return max(right, key=lambda answer: (not answer.as_guest, answer.id), default=None)
