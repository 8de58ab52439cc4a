"""Groups wrong answers that learners share: by a mistake's name, a repair, or behaviour."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from kavra_grader.text import Text

from ..answering.outcome import Outcome
from ..courses.models import Question
from ..submissions.models import Submission
from .answers import describe_answer
from .scope import Scope
from .timeline import outcome_for_staff

UNNAMED = "CASE WHEN r.mistake = '' THEN r.behaviour ELSE '' END"
GROUPS = f"""
    SELECT r.question_id, r.mistake, {UNNAMED}, COUNT(DISTINCT r.learner_id), MAX(r.submission_id)
    {{attempts}} AND r.received_at >= %(start)s AND r.score < 1
    GROUP BY 1, 2, 3 HAVING r.mistake <> '' OR COUNT(DISTINCT r.learner_id) >= {{fewest}}
    ORDER BY 4 DESC, 5 DESC
"""
HISTORIES = f"""
    SELECT r.learner_id, r.question_id, r.score >= 1, r.mistake, {UNNAMED}
    {{attempts}} AND r.received_at >= %(start)s
    ORDER BY r.learner_id, r.question_id, r.submission_id
"""


class Group(NamedTuple):
    question: int
    mistake: str
    behaviour: str
    learners: int
    sample: int


@dataclass(frozen=True)
class Misconception:
    """A wrong answer that `learners` gave, out of the `tried` who attempted the question."""

    question: Question
    mistake: str
    learners: int
    tried: int
    fixed_next: int
    """Their next attempt was right."""
    later: int
    sample: Submission

    @property
    def unsolved(self) -> int:
        return self.learners - self.fixed_next - self.later

    @property
    def answer(self) -> str:
        return describe_answer(self.sample)

    @property
    def outcome(self) -> Outcome:
        return outcome_for_staff(self.sample)

    @property
    def message(self) -> Text | None:
        feedback = self.sample.result.as_grade_result().feedback
        return next((item.message for item in feedback if item.code == "mistake"), None)

    @property
    def symptom(self) -> Text | None:
        return next((item.message for item in self.sample.result.as_grade_result().feedback), None)

    @property
    def repair(self) -> str:
        return self.sample.result.current_repair

    @property
    def is_program(self) -> bool:
        return self.sample.version.spec.needs_sandbox

    @property
    def prompt(self) -> Text:
        return self.sample.spec.prompt


def wrong_answer_groups(scope: Scope, question: int | None = None, fewest: int = 2) -> list[Group]:
    """Returns the groups, largest first. A group with no named mistake needs `fewest` learners."""
    statement = GROUPS.replace("{fewest}", f"{fewest:d}")
    rows = scope.rows(statement, [question] if question else None)
    return [group for group in map(Group._make, rows) if group.mistake or group.behaviour]


def with_follow_up(scope: Scope, some: Sequence[Group]) -> list[Misconception]:
    """Adds to each group a sample answer, and whether its learners solved the question later."""
    tried: Counter[int] = Counter()
    recoveries: defaultdict[tuple[int, str, str], list[int]] = defaultdict(lambda: [0, 0])
    histories = scope.rows(HISTORIES, {group.question for group in some})
    for (_, question), theirs in groupby(histories, itemgetter(0, 1)):
        tried[question] += 1
        attempts, seen = list(theirs), set()
        rights = [row[2] for row in attempts]
        for following, (_, _, right, mistake, behaviour) in enumerate(attempts, 1):
            if not right and (key := (question, mistake, behaviour)) not in seen:
                seen.add(key)
                if any(rights[following:]):
                    recoveries[key][not rights[following]] += 1
    whole = Submission.objects.select_related("result", "version").defer("library")
    samples = whole.in_bulk([group.sample for group in some])
    return [
        Misconception(
            scope.questions[group.question],
            group.mistake,
            group.learners,
            tried[group.question],
            fixed_next=recoveries[group[:3]][0],
            later=recoveries[group[:3]][1],
            sample=samples[group.sample],
        )
        for group in some
        if group.sample in samples
    ]
