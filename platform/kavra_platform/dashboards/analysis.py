"""Item analysis: how each question went, and how well it tells strong learners from weak."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import correlation, fmean
from typing import NamedTuple

from ..courses.models import Question
from ..study.models import HintUse
from .scope import Scope

FEWEST_LEARNERS = 10
FEWEST_OTHER_QUESTIONS = 3
FEWEST_AGREEING = 4
SERIES = """
    SELECT r.learner_id, r.question_id, COUNT(*) AS total, MIN(r.submission_id) AS opening,
        MAX(r.submission_id) AS closing,
        MIN(CASE WHEN r.score >= 1 THEN r.submission_id END) AS solving
    {attempts} GROUP BY r.learner_id, r.question_id HAVING MIN(r.received_at) >= %(start)s
"""
ABILITIES = f"""
    SELECT learner_id, COUNT(*), COUNT(CASE WHEN solving = opening THEN 1 END)
    FROM ({SERIES}) e GROUP BY learner_id
"""
EFFORTS = f"""
    SELECT e.question_id, e.learner_id, opening, r.behaviour, r.verdict IN ('wrong', 'partial'),
        r.score >= 1, solving IS NOT NULL, CASE
        WHEN solving IS NULL OR solving = closing THEN total
        WHEN solving = opening THEN 1
        ELSE (
            SELECT COUNT(*) FROM {{results}}
            WHERE r.learner_id = e.learner_id AND r.question_id = e.question_id
            AND r.submission_id <= solving AND r.score IS NOT NULL
        ) END
    FROM ({SERIES}) e JOIN {{results}}
        ON r.learner_id = e.learner_id AND r.question_id = e.question_id
        AND r.submission_id = opening
"""


class Effort(NamedTuple):
    """One learner's at one question. `attempts` end with the first right one."""

    question: int
    learner: int
    first: int
    first_behaviour: str
    first_marked_down: bool
    """It ran to its end, and was wrong or only partly right."""
    at_once: bool
    solved: bool
    attempts: int


@dataclass(frozen=True)
class Dissent:
    """The answer, marked wrong, on which the strong learners agree."""

    agreeing: int
    strong: int
    sample: int


@dataclass(frozen=True)
class Item:
    question: Question
    learners: int
    first_try_rate: float
    solved_rate: float
    mean_attempts: float
    hint_rate: float
    discrimination: float | None
    dissent: Dissent | None

    @property
    def later_rate(self) -> float:
        return self.solved_rate - self.first_try_rate


def _discrimination(ranked: list[Effort], rests: list[float]) -> float | None:
    rights = [float(effort.at_once) for effort in ranked]
    if len(rests) < FEWEST_LEARNERS or min(rests) == max(rests) or min(rights) == max(rights):
        return None
    return correlation(rests, rights)


def _strongest(ranked: list[Effort], rests: list[float]) -> list[Effort]:
    """The best third, and whoever ties with its last."""
    if len(ranked) < FEWEST_LEARNERS:
        return []
    least = sorted(rests, reverse=True)[(len(rests) - 1) // 3]
    return [effort for effort, rest in zip(ranked, rests, strict=True) if rest >= least]


def _dissent(ranked: list[Effort], strong: list[Effort]) -> Dissent | None:
    # A crash that many share says nothing of the key.
    wrong = [effort for effort in strong if effort.first_marked_down and effort.first_behaviour]
    for answer, agreeing in Counter(effort.first_behaviour for effort in wrong).most_common(1):
        if agreeing >= FEWEST_AGREEING and (share := agreeing / len(strong)) > 0.5:
            overall = fmean([effort.first_behaviour == answer for effort in ranked])
            # A mere trap catches the weak more often than the strong.
            if share >= min(overall, 0.75):
                sample = max(effort.first for effort in wrong if effort.first_behaviour == answer)
                return Dissent(agreeing, len(strong), sample)
    return None


class Analysis:
    """Of the learners whose first attempt at each question falls in the period.

    With `only`, the other questions are read just to tell how strong each learner is.
    """

    def __init__(self, scope: Scope, only: int | None = None) -> None:
        self.scope, rows = scope, scope.rows(EFFORTS, [only] if only else None)
        if only:
            abilities = scope.rows(ABILITIES)
            self._tried = Counter({learner: tried for learner, tried, _ in abilities})
            self._right = Counter({learner: right for learner, _, right in abilities})
        else:
            self._tried = Counter(row[1] for row in rows)
            self._right = Counter(row[1] for row in rows if row[5])
        self._rows = defaultdict(list)
        for row in rows:
            self._rows[row[0]].append(row)
        theirs = HintUse.objects.filter(learner__in=scope.places.values("user"))
        theirs = theirs.filter(question=only) if only else theirs
        self._hinted = set(
            theirs.filter(opened_at__lt=scope.end).values_list("question", "learner")
        )

    def efforts(self, question: int) -> list[Effort]:
        return list(map(Effort._make, self._rows[question]))

    def _ranked(self, efforts: list[Effort]) -> tuple[list[Effort], list[float]]:
        """Those who tried enough other questions, with their first-try rates on these."""
        tried, right = self._tried, self._right
        ranked = [e for e in efforts if tried[e.learner] > FEWEST_OTHER_QUESTIONS]
        return ranked, [(right[e.learner] - e.at_once) / (tried[e.learner] - 1) for e in ranked]

    def strongest(self, question: int) -> list[Effort]:
        return _strongest(*self._ranked(self.efforts(question)))

    def item(self, question: int) -> Item | None:
        """None if nobody tried it."""
        if not (efforts := self.efforts(question)):
            return None
        ranked, rests = self._ranked(efforts)
        return Item(
            self.scope.questions[question],
            learners=len(efforts),
            first_try_rate=fmean([effort.at_once for effort in efforts]),
            solved_rate=fmean([effort.solved for effort in efforts]),
            mean_attempts=fmean([effort.attempts for effort in efforts]),
            hint_rate=fmean([(question, effort.learner) in self._hinted for effort in efforts]),
            discrimination=_discrimination(ranked, rests),
            dissent=_dissent(ranked, _strongest(ranked, rests)),
        )

    def items(self) -> list[Item]:
        return [item for question in self.scope.questions if (item := self.item(question))]
