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
    pending: bool = False
    """It is a written answer, which has no score of its own."""


class ManualScore(NamedTuple):
    """A score that staff set by hand, with their note."""

    score: float
    note: str


class RubricScore(NamedTuple):
    """What staff gave one submission with the rubric, from 0 to 1."""

    submission: int | None
    score: float


class Reason(StrEnum):
    BEST = "best"
    LAST = "last"
    PRACTICE = "practice"
    AFTER_FAULT = "after_fault"
    BY_HAND = "by_hand"
    RUBRIC = "rubric"


class Mark(NamedTuple):
    """What a question earned. `score` is 0 to 1, after any late penalty; `answer` earned it."""

    score: float
    reason: Reason
    attempts: int
    answer: Answer | None = None
    late: bool = False
    note: str = ""
    is_waiting: bool = False
    """Staff have yet to mark the answer, so `score` is only what its tests earned."""
    from_rubric: float | None = None
    """The part of `score` that was marked by hand."""

    def before_release(self) -> "Mark":
        if self.from_rubric is None:
            return self
        tested = round(self.score - self.from_rubric, 9)
        return self._replace(score=tested, is_waiting=True, from_rubric=None)


def is_right(score: float | None) -> bool:
    return score is not None and score >= FULL


def _split_attempts(
    answers: Iterable[Answer], rules: Rules
) -> tuple[list[Answer], list[tuple[Answer, Reason]]]:
    """Returns the attempts, and the answers that use no attempt and can only raise the mark."""
    attempts: list[Answer] = []
    free: list[tuple[Answer, Reason]] = []
    limit, practised = rules.attempts, 0
    opens, _late, closed = rules.answer_window
    for answer in answers:
        is_graded = answer.score is not None or answer.waiting or answer.pending
        if answer.as_guest or not is_graded or not opens <= answer.received_at < closed:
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


def _credit(answer: Answer, rules: Rules) -> float:
    return rules.late_percent / 100 if answer.received_at >= rules.window[1] else 1


def _graded_mark(answers: Iterable[Answer], rules: Rules, *, prefer_later: bool) -> Mark | None:
    """`prefer_later` decides between equal scores, since staff should mark the tidier program."""
    attempts, free = _split_attempts(answers, rules)
    graded = [answer for answer in attempts if answer.score is not None]
    late_from, late_credit = rules.window[1], rules.late_percent / 100
    reason = Reason.LAST if rules.last_counts else Reason.BEST
    best, top, was_late = None, -1.0, False
    for answer in graded[-1:] if rules.last_counts else graded:
        late = answer.received_at >= late_from
        score = round((answer.score or 0) * late_credit, DIGITS) if late else answer.score or 0.0
        if score > top or (prefer_later and score == top and late == was_late):
            best, top, was_late = answer, score, late
    for answer, why in free:
        if answer.score and (score := round(answer.score * _credit(answer, rules), DIGITS)) > top:
            best, top, was_late, reason = answer, score, answer.received_at >= late_from, why
    if not best:
        return None
    # Rounding to digits is slow, and most scores are whole.
    return Mark(
        top if top in (0, FULL) else round(top, DIGITS), reason, len(graded), best, was_late
    )


def _written_mark(answers: Iterable[Answer], rules: Rules) -> Mark | None:
    """Staff mark one answer of each learner, so the last one counts."""
    attempts, free = _split_attempts(answers, rules)
    if not (counting := attempts or [answer for answer, _why in free]):
        return None
    late = counting[-1].received_at >= rules.window[1]
    return Mark(0, Reason.RUBRIC, len(attempts), counting[-1], late)


def mark_of(
    answers: Iterable[Answer],
    rules: Rules,
    by_hand: ManualScore | None = None,
    rubric_share: float = 0,
    marked: RubricScore | None = None,
) -> Mark | None:
    """Returns the mark, or None if no answer counts. None is not the same as a score of 0."""
    if rubric_share == 1:
        mark = _written_mark(answers, rules)
    else:
        mark = _graded_mark(answers, rules, prefer_later=rubric_share > 0)
    if by_hand:
        attempts = mark.attempts if mark else 0
        return Mark(round(by_hand.score, DIGITS), Reason.BY_HAND, attempts, note=by_hand.note)
    if not rubric_share or not mark or not mark.answer:
        return mark
    tested = round(mark.score * (1 - rubric_share), DIGITS)
    if not marked or marked.submission != mark.answer.id:
        return mark._replace(score=tested, is_waiting=True)
    given = marked.score * rubric_share * _credit(mark.answer, rules)
    return mark._replace(score=round(tested + given, DIGITS), from_rubric=given)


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


def can_lower_rubric_mark(mark: Mark | None, rules: Rules, at: datetime) -> bool:
    """Whether a new answer could take the place of one that is marked, or that was in time."""
    if not mark or not mark.answer:
        return False
    turns_late = rules.phase_at(at) == "late" and not mark.late
    return bool(mark.from_rubric) or (turns_late and mark.reason is Reason.RUBRIC)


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
