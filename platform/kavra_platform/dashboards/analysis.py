"""Item analysis: how each question went, and how well it tells strong learners from weak."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..courses.models import Question
from ..study.models import HintUse
from ..submissions.behaviour import LENGTH
from .scope import Scope

Table = NDArray[Any]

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
ABILITY = [("learner", int), ("tried", int), ("right", int)]
# One row for each learner and question. `attempts` end with the first right one.
EFFORTS = f"""
    SELECT question_id, learner_id, COALESCE(solving = opening, false), solving IS NOT NULL, CASE
        WHEN solving IS NULL OR solving = closing THEN total
        WHEN solving = opening THEN 1
        ELSE (
            SELECT COUNT(*) FROM {{results}}
            WHERE r.learner_id = e.learner_id AND r.question_id = e.question_id
            AND r.submission_id <= solving AND r.score IS NOT NULL
        ) END
    FROM ({SERIES}) e
"""
EFFORT = [
    ("question", int),
    ("learner", int),
    ("at_once", bool),
    ("solved", bool),
    ("attempts", int),
]
# Apart, since looking each first attempt up costs as much as all the rest, and few are needed.
FIRSTS = f"""
    SELECT e.question_id, e.learner_id, opening, r.behaviour, r.verdict IN ('wrong', 'partial')
    FROM ({SERIES}) e JOIN {{results}}
        ON r.learner_id = e.learner_id AND r.question_id = e.question_id
        AND r.submission_id = opening
"""
# `marked_down` is for one that ran to its end, and was wrong or only partly right.
FIRST = [
    ("question", int),
    ("learner", int),
    ("submission", int),
    ("behaviour", f"U{LENGTH}"),
    ("marked_down", bool),
]


class Ranking(NamedTuple):
    """Of a question's learners, those who tried enough other questions."""

    efforts: Table

    @property
    def rests(self) -> Table:
        return self.efforts["rest"]

    def discrimination(self) -> float | None:
        rights = self.efforts["at_once"].astype(float)
        if len(rights) < FEWEST_LEARNERS or not np.ptp(self.rests) or not np.ptp(rights):
            return None
        return float(np.corrcoef(self.rests, rights)[0, 1])

    def strongest(self) -> Table:
        """The best third, and whoever ties with its last."""
        if len(self.rests) < FEWEST_LEARNERS:
            return self.efforts[:0]
        least = np.sort(self.rests)[::-1][(len(self.rests) - 1) // 3]
        strong: Table = self.efforts[self.rests >= least]
        return strong

    def may_dissent(self) -> bool:
        strong = self.strongest()
        return bool(2 * strong["at_once"].sum() < len(strong))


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


def _dissent(ranking: Ranking, firsts: Table) -> Dissent | None:
    strong = firsts[np.isin(firsts["learner"], ranking.strongest()["learner"])]
    # A crash that many share says nothing of the key.
    wrong = strong[strong["marked_down"] & (strong["behaviour"] != "")]
    answers, counts = np.unique(wrong["behaviour"], return_counts=True)
    if (agreeing := int(counts.max(initial=0))) < FEWEST_AGREEING or 2 * agreeing <= len(strong):
        return None
    answer = answers[counts.argmax()]
    ranked = firsts[np.isin(firsts["learner"], ranking.efforts["learner"])]
    # A mere trap catches the weak more often than the strong.
    if agreeing / len(strong) < min((ranked["behaviour"] == answer).mean(), 0.75):
        return None
    sample = wrong["submission"][wrong["behaviour"] == answer].max()
    return Dissent(agreeing, len(strong), int(sample))


class ByQuestion:
    def __init__(self, table: Table) -> None:
        self._table = table[np.argsort(table["question"], kind="stable")]
        self._questions = self._table["question"].copy()

    def __getitem__(self, question: int) -> Table:
        start, end = np.searchsorted(self._questions, [question, question + 1])
        return self._table[start:end]


def _rests(efforts: Table, abilities: Table | None) -> Table:
    """For each effort, its learner's first-try rate on the other questions. NaN with too few."""
    learners, whose = np.unique(efforts["learner"], return_inverse=True)
    tried, right = np.bincount(whose), np.bincount(whose, efforts["at_once"])
    if abilities is not None:
        _, here, there = np.intersect1d(learners, abilities["learner"], return_indices=True)
        tried[here], right[here] = abilities["tried"][there], abilities["right"][there]
    others = np.where(tried > FEWEST_OTHER_QUESTIONS, tried - 1, np.nan)
    rests: Table = (right[whose] - efforts["at_once"]) / others[whose]
    return rests


def _hinted(efforts: Table, scope: Scope, only: int | None) -> Table:
    """For each effort, whether its learner opened a hint."""
    theirs = HintUse.objects.filter(learner__in=scope.places.values("user"))
    theirs = theirs.filter(question=only) if only else theirs
    opened = theirs.filter(opened_at__lt=scope.end).values_list("question", "learner")
    hints = np.fromiter(opened, EFFORT[:2])
    return np.isin(*((each["question"] << 32) + each["learner"] for each in (efforts, hints)))


class Analysis:
    """Of the learners whose first attempt at each question falls in the period.

    With `only`, the other questions are read just to tell how strong each learner is.
    """

    def __init__(self, scope: Scope, only: int | None = None) -> None:
        self.scope, efforts = scope, scope.table(EFFORTS, EFFORT, [only] if only else None)
        rests = _rests(efforts, scope.table(ABILITIES, ABILITY) if only else None)
        columns = [*(efforts[name] for name, _ in EFFORT), rests, _hinted(efforts, scope, only)]
        whole = np.rec.fromarrays(columns, [*EFFORT, ("rest", float), ("hinted", bool)])
        self._efforts = ByQuestion(np.asarray(whole))

    def efforts(self, question: int) -> Table:
        """With the columns of EFFORT."""
        return self._efforts[question]

    def firsts(self, questions: Iterable[int]) -> ByQuestion:
        """Each learner's first attempt, with the columns of FIRST."""
        return ByQuestion(self.scope.table(FIRSTS, FIRST, questions))

    def _ranking(self, question: int) -> Ranking:
        efforts = self._efforts[question]
        return Ranking(efforts[~np.isnan(efforts["rest"])])

    def strongest(self, question: int) -> Table:
        return self._ranking(question).strongest()

    def _item(self, question: int, ranking: Ranking, firsts: Table) -> Item:
        efforts = self._efforts[question]
        return Item(
            self.scope.questions[question],
            learners=len(efforts),
            first_try_rate=float(efforts["at_once"].mean()),
            solved_rate=float(efforts["solved"].mean()),
            mean_attempts=float(efforts["attempts"].mean()),
            hint_rate=float(efforts["hinted"].mean()),
            discrimination=ranking.discrimination(),
            dissent=_dissent(ranking, firsts) if len(firsts) else None,
        )

    def _items(self, questions: Iterable[int]) -> list[Item]:
        rankings = {each: self._ranking(each) for each in questions if len(self._efforts[each])}
        firsts = self.firsts([each for each, ranking in rankings.items() if ranking.may_dissent()])
        return [self._item(each, ranking, firsts[each]) for each, ranking in rankings.items()]

    def item(self, question: int) -> Item | None:
        """None if nobody tried it."""
        return next(iter(self._items([question])), None)

    def items(self) -> list[Item]:
        return self._items(self.scope.questions)
