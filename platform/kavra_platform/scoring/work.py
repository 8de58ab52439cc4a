"""Gathers a learner's answers to a question, with the rules of each assignment that has it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from ..classes.models import Assignment, Enrolment
from . import marks, queries
from .draw import drawn_for
from .grades import GradeItem
from .marks import Answer, ManualScore, Mark, RubricScore
from .queries import Key, MarkKey
from .schedule import AssignmentRules, Schedule


@dataclass(frozen=True)
class AssignedQuestion:
    """One learner's answers to one question in one assignment."""

    rules: AssignmentRules
    item: GradeItem
    voided: bool
    answers: list[Answer]
    by_hand: ManualScore | None
    marked: RubricScore | None = None
    """None until the marks are released."""

    @cached_property
    def mark(self) -> Mark | None:
        share = self.item.rubric_share
        return marks.mark_of(self.answers, self.rules, self.by_hand, share, self.marked)

    def can_be_lowered(self, at: datetime) -> bool:
        if self.item.rubric_share and marks.can_lower_rubric_mark(self.mark, self.rules, at):
            return True
        is_tested = self.item.rubric_share < 1
        return is_tested and marks.can_lower(self.answers, self.rules, self.by_hand, at)

    @property
    def earned(self) -> float | None:
        return self.item.earned(self.mark)

    @property
    def lacks_a_right_answer(self) -> bool:
        """Whether sending a right answer could still raise the mark."""
        if mark := self.mark:
            return bool(mark.answer and not marks.is_right(mark.answer.score))
        return True


@dataclass(frozen=True)
class Work:
    """One learner's answers to one question, and the assignments that count them."""

    answers: list[Answer]
    by_hand: ManualScore | None
    assigned: list[AssignedQuestion]

    @cached_property
    def score(self) -> float | None:
        rules = [each.rules for each in self.assigned]
        return marks.progress_score(self.answers, rules, self.by_hand)

    @property
    def solved(self) -> bool:
        return marks.is_right(self.score)

    def attempts_left(self, at: datetime) -> int | None:
        """Returns the count under the strictest limit, or None if no limit is in force."""
        running = [each.rules for each in self.assigned if each.rules.takes_answers_at(at)]
        counts = (marks.attempts_left(self.answers, rules) for rules in running)
        return min((count for count in counts if count is not None), default=None)

    def as_attempt(self, at: datetime) -> list[AssignedQuestion]:
        """Returns the assignments in which a new answer would be an attempt."""
        return [each for each in self.assigned if marks.is_attempt(self.answers, each.rules, at)]

    def at_risk(self, at: datetime) -> list[AssignedQuestion]:
        """Returns the assignments in which a new answer could lower the mark."""
        return [each for each in self.as_attempt(at) if not each.voided and each.can_be_lowered(at)]


class EnrolmentRules:
    """The assignment rules of some learners: `rules[enrolment][lesson id]`."""

    def __init__(self, enrolments: Iterable[Enrolment]) -> None:
        enrolments = list(enrolments)
        schedule = Schedule((each.klass for each in enrolments), only=enrolments)
        self.rules = {each: schedule.of(each) for each in enrolments}

    @classmethod
    def of(cls, learners: Collection[int]) -> "EnrolmentRules":
        current = Enrolment.objects.filter(user__in=learners, dropped=False)
        return cls(current.select_related("klass__course"))


class WorkTable:
    """Loads the Work of many learners on many questions in a fixed number of queries."""

    def __init__(
        self,
        learners: Collection[int],
        questions: Collection[int],
        classes: EnrolmentRules | None = None,
        answers: dict[Key, list[Answer]] | None = None,
    ) -> None:
        self.answers = queries.answers_of((learners, questions)) if answers is None else answers
        self._course_overrides = queries.course_overrides(learners, questions)
        self._rules = (classes or EnrolmentRules.of(learners)).rules
        self._enrolments: defaultdict[int | None, list[Enrolment]] = defaultdict(list)
        for enrolment in self._rules:
            self._enrolments[enrolment.user_id].append(enrolment)
        self._class_overrides: dict[Key, ManualScore] = {}
        self._items: defaultdict[Key, list[tuple[int, GradeItem, bool]]] = defaultdict(list)
        self._to_draw_from: defaultdict[Assignment, list[tuple[GradeItem, bool]]]
        self._to_draw_from = defaultdict(list)
        self._marked: dict[MarkKey, RubricScore] = {}
        if self._rules:
            self._read_classes(learners, questions)

    def _read_classes(self, learners: Collection[int], questions: Collection[int]) -> None:
        self._class_overrides = queries.class_overrides(
            [each.pk for each in self._rules], questions
        )
        every = (rules.assignment for own in self._rules.values() for rules in own.values())
        assignments = {assignment.pk: assignment for assignment in every}
        released = set()
        for pk, item, voided in queries.items_of(assignments, questions):
            assignment = assignments[pk]
            if item.rubric_share and assignment.marks_released:
                released.add(pk)
            self._items[assignment.klass_id, item.pk].append((assignment.lesson_id, item, voided))
        self._marked = queries.rubric_scores(released, learners)
        if drawing := [pk for pk, assignment in assignments.items() if assignment.draw]:
            for pk, item, voided in queries.items_of(drawing):
                self._to_draw_from[assignments[pk]].append((item, voided))

    def _as_drawn(self, assignment: Assignment, learner: int, item: GradeItem) -> GradeItem | None:
        if not assignment.draw:
            return item
        drawn = drawn_for(assignment, learner, self._to_draw_from[assignment])
        return next((own for own, _ in drawn if own.pk == item.pk), None)

    def scored_by_hand(self) -> set[Key]:
        users = {enrolment.pk: enrolment.user_id or 0 for enrolment in self._rules}
        return {
            *self._course_overrides,
            *((users[enrolment], question) for enrolment, question in self._class_overrides),
        }

    def of(self, learner: int, question: int) -> Work:
        answers = self.answers.get((learner, question), [])
        course_override = self._course_overrides.get((learner, question))
        in_classes, assigned = [], []
        for enrolment in self._enrolments.get(learner, ()):
            if own := self._class_overrides.get((enrolment.pk, question)):
                in_classes.append(own)
            for lesson, item, voided in self._items.get((enrolment.klass_id, question), ()):
                rules = self._rules[enrolment][lesson]
                if drawn := self._as_drawn(rules.assignment, learner, item):
                    marked = self._marked.get((rules.assignment.pk, learner, question))
                    scores = (own or course_override, marked)
                    assigned.append(AssignedQuestion(rules, drawn, voided, answers, *scores))
        return Work(answers, max(in_classes, default=course_override), assigned)
