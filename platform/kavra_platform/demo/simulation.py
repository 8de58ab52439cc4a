"""Simulates how one learner works through a term, without using the database."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random

from ..scoring.schedule import AssignmentRules
from ..submissions.models import Submission
from .graded_answers import GradedAnswers

STUCK_TRIES = 5


@dataclass(frozen=True)
class Attempt:
    """A simulated attempt, to be copied from `sample`.

    `hint` is the hint opened just before, or 0.
    """

    at: datetime
    sample: Submission
    hint: int = 0


class SimulatedLearner:
    def __init__(self, number: int, *, stuck: bool) -> None:
        self._random = Random(f"learner {number}")
        self._stuck = stuck
        self._clock: datetime
        self._ability = self._random.gauss(-0.8 if stuck else 0, 1)

    def _chance(self, odds: float) -> bool:
        return self._random.random() < 1 / (1 + math.exp(-odds))

    def _attempts(
        self, answers: GradedAnswers, most: int | None, *, fails: bool
    ) -> Iterator[Attempt]:
        spec, random = answers.question.version.spec, self._random
        ease = Random(spec.id).gauss(-0.2 if spec.needs_sandbox else 1, 0.6)
        # Most learners keep trying. The others give up too early to count as stuck.
        patience = STUCK_TRIES if fails else 2 if self._chance(-2 - self._ability) else 10
        hints, wrong = 0, None
        for tried in range(min(patience, most or patience)):
            wants_hint = tried and hints < len(spec.hints) and self._chance(-self._ability - 0.5)
            hints += bool(wants_hint)
            self._clock += timedelta(seconds=random.uniform(20, 300 if spec.needs_sandbox else 90))
            hint = hints if wants_hint else 0
            odds = ease + 1.2 * self._ability + 0.45 * tried + 0.5 * hints
            if not answers.wrong or (not fails and self._chance(odds)):
                yield Attempt(self._clock, answers.right, hint)
                return
            # Learners often repeat a mistake after the first feedback.
            if not wrong or random.random() < 0.7:
                weights = [1 / (rank + 1) for rank in range(len(answers.wrong))]
                (wrong,) = random.choices(answers.wrong, weights)
            yield Attempt(self._clock, wrong, hint)

    def _start_time(self, rules: AssignmentRules) -> datetime:
        """Picks when work starts: usually an evening shortly before the deadline, sometimes after
        it.
        """
        assert rules.due_at
        assert rules.assignment.opens_at
        is_late = self._chance(-3 - self._ability)
        days = -1 if is_late else int(self._random.expovariate(0.4) + max(self._ability, 0))
        hours = self._random.triangular(2, 15, 4)
        return max(
            rules.due_at - timedelta(days=days, hours=hours),
            rules.assignment.opens_at + timedelta(hours=hours),
        )

    def _stuck_in(self, lesson: list[GradedAnswers], now: datetime) -> Iterator[Attempt]:
        """Works through the lesson up to an exercise, which the learner last failed minutes ago."""
        exercises = [each for each in lesson if each.question.version.spec.needs_sandbox]
        last, attempts = self._random.choice(exercises or lesson), list[Attempt]()
        for answers in lesson[: lesson.index(last) + 1]:
            attempts += self._attempts(answers, None, fails=answers is last)
        shift = now - timedelta(minutes=self._random.uniform(1, 5)) - self._clock
        return (replace(attempt, at=attempt.at + shift) for attempt in attempts)

    def sit(self, exam: list[GradedAnswers], started_at: datetime) -> list[Attempt]:
        """Gives each question one answer."""
        self._clock = started_at
        return [attempt for each in exam for attempt in self._attempts(each, 1, fails=False)]

    def work(
        self, term: list[tuple[AssignmentRules, list[GradedAnswers]]], now: datetime
    ) -> Iterator[Attempt]:
        """Yields the learner's attempts in order of time, up to `now`."""
        self._clock = min(rules.assignment.opens_at or now for rules, _ in term)
        for rules, lesson in term:
            if self._stuck and rules.phase_at(now) in ("upcoming", "open"):
                yield from self._stuck_in(lesson, now)
                return
            self._clock = max(self._clock, self._start_time(rules))
            for answers in lesson:
                if not self._stuck and self._chance(-5.7 - self._ability):
                    return
                for attempt in self._attempts(answers, rules.attempts, fails=False):
                    if attempt.at <= now:
                        yield attempt
