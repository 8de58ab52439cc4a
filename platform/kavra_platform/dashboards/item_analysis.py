"""Item analysis: how hard each question is, and how well it tells strong learners from weak."""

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

MIN_LEARNERS = 10
MIN_OTHER_QUESTIONS = 3
MIN_AGREEING = 4
SERIES = """
    SELECT r.learner_id, r.question_id, COUNT(*) AS total, MIN(r.submission_id) AS first_id,
        MAX(r.submission_id) AS last_id,
        MIN(CASE WHEN r.score >= 1 THEN r.submission_id END) AS first_right_id
    {attempts} GROUP BY r.learner_id, r.question_id HAVING MIN(r.received_at) >= %(start)s
"""
ABILITIES = f"""
    SELECT learner_id, COUNT(*), COUNT(CASE WHEN first_right_id = first_id THEN 1 END)
    FROM ({SERIES}) e GROUP BY learner_id
"""
ABILITY_COLUMNS = [("learner", int), ("tried", int), ("right", int)]
# A response is one learner's work on one question. Its attempts count up to the first right one.
RESPONSES = f"""
    SELECT question_id, learner_id, COALESCE(first_right_id = first_id, false),
        first_right_id IS NOT NULL, CASE
        WHEN first_right_id IS NULL OR first_right_id = last_id THEN total
        WHEN first_right_id = first_id THEN 1
        ELSE (
            SELECT COUNT(*) FROM {{results}}
            WHERE r.learner_id = e.learner_id AND r.question_id = e.question_id
            AND r.submission_id <= first_right_id AND r.score IS NOT NULL
        ) END
    FROM ({SERIES}) e
"""
RESPONSE_COLUMNS = [
    ("question", int),
    ("learner", int),
    ("first_try", bool),
    ("solved", bool),
    ("attempts", int),
]
# A separate query, since it costs as much as all the others and few questions need it.
FIRST_ATTEMPTS = f"""
    SELECT e.question_id, e.learner_id, first_id, r.behaviour, r.verdict IN ('wrong', 'partial')
    FROM ({SERIES}) e JOIN {{results}}
        ON r.learner_id = e.learner_id AND r.question_id = e.question_id
        AND r.submission_id = first_id
"""
# `marked_down` means that the answer ran to its end, and was wrong or partly right.
FIRST_ATTEMPT_COLUMNS = [
    ("question", int),
    ("learner", int),
    ("submission", int),
    ("behaviour", f"U{LENGTH}"),
    ("marked_down", bool),
]


class Ranking(NamedTuple):
    """The responses to a question from learners who tried enough other questions to be ranked."""

    responses: Table

    @property
    def rest_scores(self) -> Table:
        return self.responses["rest"]

    def discrimination(self) -> float | None:
        rights = self.responses["first_try"].astype(float)
        if len(rights) < MIN_LEARNERS or not np.ptp(self.rest_scores) or not np.ptp(rights):
            return None
        return float(np.corrcoef(self.rest_scores, rights)[0, 1])

    def strongest(self) -> Table:
        """Returns the responses of the top third of learners, including ties."""
        if len(self.rest_scores) < MIN_LEARNERS:
            return self.responses[:0]
        least = np.sort(self.rest_scores)[::-1][(len(self.rest_scores) - 1) // 3]
        strong: Table = self.responses[self.rest_scores >= least]
        return strong

    def most_strong_failed(self) -> bool:
        strong = self.strongest()
        return bool(2 * strong["first_try"].sum() < len(strong))


@dataclass(frozen=True)
class SuspectKey:
    """A sign that the key is wrong: most strong learners gave the same answer, and it was marked
    wrong.
    """

    agreeing: int
    strong: int
    sample: int


@dataclass(frozen=True)
class ItemStatistics:
    question: Question
    learners: int
    first_try_rate: float
    solved_rate: float
    mean_attempts: float
    hint_rate: float
    discrimination: float | None
    suspect_key: SuspectKey | None

    @property
    def later_rate(self) -> float:
        return self.solved_rate - self.first_try_rate


def _suspect_key(ranking: Ranking, first_attempts: Table) -> SuspectKey | None:
    strong = first_attempts[np.isin(first_attempts["learner"], ranking.strongest()["learner"])]
    # Many learners sharing a crash is no evidence against the key.
    wrong = strong[strong["marked_down"] & (strong["behaviour"] != "")]
    answers, counts = np.unique(wrong["behaviour"], return_counts=True)
    if (agreeing := int(counts.max(initial=0))) < MIN_AGREEING or 2 * agreeing <= len(strong):
        return None
    answer = answers[counts.argmax()]
    ranked = first_attempts[np.isin(first_attempts["learner"], ranking.responses["learner"])]
    # An ordinary trap catches weak learners more often than strong ones.
    if agreeing / len(strong) < min((ranked["behaviour"] == answer).mean(), 0.75):
        return None
    sample = wrong["submission"][wrong["behaviour"] == answer].max()
    return SuspectKey(agreeing, len(strong), int(sample))


class ByQuestion:
    def __init__(self, table: Table) -> None:
        self._table = table[np.argsort(table["question"], kind="stable")]
        self._questions = self._table["question"].copy()

    def __getitem__(self, question: int) -> Table:
        start, end = np.searchsorted(self._questions, [question, question + 1])
        return self._table[start:end]


def _rest_scores(responses: Table, abilities: Table | None) -> Table:
    """Returns each response's rest score: its learner's first-try rate on the other questions.

    The score is NaN if they tried too few.
    """
    learners, whose = np.unique(responses["learner"], return_inverse=True)
    tried, right = np.bincount(whose), np.bincount(whose, responses["first_try"])
    if abilities is not None:
        _, here, there = np.intersect1d(learners, abilities["learner"], return_indices=True)
        tried[here], right[here] = abilities["tried"][there], abilities["right"][there]
    others = np.where(tried > MIN_OTHER_QUESTIONS, tried - 1, np.nan)
    rest_scores: Table = (right[whose] - responses["first_try"]) / others[whose]
    return rest_scores


def _hinted(responses: Table, scope: Scope, only: int | None) -> Table:
    """Tells for each response whether its learner opened a hint."""
    theirs = HintUse.objects.filter(learner__in=scope.enrolments.values("user"))
    theirs = theirs.filter(question=only) if only else theirs
    opened = theirs.filter(opened_at__lt=scope.end).values_list("question", "learner")
    hints = np.fromiter(opened, RESPONSE_COLUMNS[:2])
    return np.isin(*((each["question"] << 32) + each["learner"] for each in (responses, hints)))


class ItemAnalysis:
    """Analyses the responses whose first attempt falls in the period.

    With `only`, one question is analysed, and the others are read just to rank the learners.
    """

    def __init__(self, scope: Scope, only: int | None = None) -> None:
        self.scope, responses = (
            scope,
            scope.table(RESPONSES, RESPONSE_COLUMNS, [only] if only else None),
        )
        rest_scores = _rest_scores(
            responses, scope.table(ABILITIES, ABILITY_COLUMNS) if only else None
        )
        columns = [
            *(responses[name] for name, _ in RESPONSE_COLUMNS),
            rest_scores,
            _hinted(responses, scope, only),
        ]
        whole = np.rec.fromarrays(columns, [*RESPONSE_COLUMNS, ("rest", float), ("hinted", bool)])
        self._responses = ByQuestion(np.asarray(whole))

    def responses(self, question: int) -> Table:
        """Returns a question's responses, with RESPONSE_COLUMNS."""
        return self._responses[question]

    def first_attempts(self, questions: Iterable[int]) -> ByQuestion:
        """Returns each learner's first attempt, with FIRST_ATTEMPT_COLUMNS."""
        return ByQuestion(self.scope.table(FIRST_ATTEMPTS, FIRST_ATTEMPT_COLUMNS, questions))

    def _ranking(self, question: int) -> Ranking:
        responses = self._responses[question]
        return Ranking(responses[~np.isnan(responses["rest"])])

    def strongest(self, question: int) -> Table:
        return self._ranking(question).strongest()

    def _item(self, question: int, ranking: Ranking, first_attempts: Table) -> ItemStatistics:
        responses = self._responses[question]
        return ItemStatistics(
            self.scope.questions[question],
            learners=len(responses),
            first_try_rate=float(responses["first_try"].mean()),
            solved_rate=float(responses["solved"].mean()),
            mean_attempts=float(responses["attempts"].mean()),
            hint_rate=float(responses["hinted"].mean()),
            discrimination=ranking.discrimination(),
            suspect_key=_suspect_key(ranking, first_attempts) if len(first_attempts) else None,
        )

    def _items(self, questions: Iterable[int]) -> list[ItemStatistics]:
        rankings = {each: self._ranking(each) for each in questions if len(self._responses[each])}
        first_attempts = self.first_attempts(
            [each for each, ranking in rankings.items() if ranking.most_strong_failed()]
        )
        return [
            self._item(each, ranking, first_attempts[each]) for each, ranking in rankings.items()
        ]

    def item(self, question: int) -> ItemStatistics | None:
        """Returns a question's statistics, or None if nobody tried it."""
        return next(iter(self._items([question])), None)

    def items(self) -> list[ItemStatistics]:
        return self._items(self.scope.questions)
