"""Loads classes' assignments, and applies each learner's extensions to their rules."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from ..classes.models import Assignment, Class, Enrolment, Extension, Sitting
from .queries import assignments_of, extensions_of
from .rules import NEVER, Phase, Rules, Window, shifted_closing_time

# What a browser sends at the bell still has to cross the network.
GRACE = timedelta(seconds=5)


@dataclass(frozen=True, kw_only=True)
class AssignmentRules(Rules):
    assignment: Assignment

    @property
    def extended(self) -> bool:
        return self.due_at != self.assignment.due_at

    @property
    def phase(self) -> Phase:
        return self.phase_at(timezone.now())


@dataclass(frozen=True, kw_only=True)
class ExamRules(AssignmentRules):
    """`opens_at` and `closes_at` are the learner's window. Only answers in their sitting count."""

    opens_at: datetime
    closes_at: datetime
    sitting: Sitting | None = None
    time_factor: float = 1

    @property
    def extended(self) -> bool:
        return False

    @property
    def minutes(self) -> int:
        return ceil(round((self.assignment.duration or 0) * self.time_factor, 6))

    def end_if_started_at(self, moment: datetime) -> datetime:
        """The window's end cuts a sitting short, but never takes an accommodation away."""
        extra = timedelta(minutes=self.minutes - (self.assignment.duration or 0))
        return min(moment + timedelta(minutes=self.minutes), self.closes_at + extra)

    @property
    def window(self) -> Window:
        if self.sitting:
            return self.sitting.started_at, NEVER, self.sitting.ends_at + GRACE
        return self.opens_at, NEVER, self.closes_at

    @property
    def answer_window(self) -> Window:
        return self.window if self.sitting else (NEVER, NEVER, NEVER)

    @property
    def is_running(self) -> bool:
        return bool(self.sitting and self.sitting.seconds_left)

    @property
    def shows_scores(self) -> bool:
        dates = filter(None, (self.assignment.scores_at, self.assignment.keys_at))
        is_collected = not self.sitting or self.sitting.collected is not None
        return self.phase == "closed" and is_collected and any(at <= timezone.now() for at in dates)


def exam_rules(
    exam: Assignment,
    windows: Iterable[Extension],
    sitting: Sitting | None = None,
    time_factor: float = 1,
) -> ExamRules:
    """A learner's own window replaces their section's, and that replaces the exam's."""
    given = max(windows, key=lambda each: (bool(each.enrolment_id), each.pk), default=None)
    window = given or exam
    assert window.opens_at
    assert window.due_at
    has_verdicts = exam.feedback == Assignment.Feedback.FULL
    return ExamRules(
        assignment=exam,
        class_id=exam.klass_id,
        opens_at=window.opens_at,
        due_at=window.due_at,
        closes_at=window.due_at,
        attempts=exam.attempts if has_verdicts else None,
        last_counts=not has_verdicts or exam.scoring == Assignment.Scoring.LAST,
        practice_counts=False,
        sitting=sitting,
        time_factor=time_factor,
    )


def rules_of(assignment: Assignment, extensions: Iterable[Extension] = ()) -> AssignmentRules:
    """Applies extensions to an assignment's rules. An extension never shortens the time."""
    extensions = list(extensions)
    if assignment.is_exam:
        return exam_rules(assignment, extensions)
    due_at, closes_at, attempts = assignment.due_at, None, assignment.attempts
    if due_at:
        latest = max([due_at, *(each.due_at for each in extensions if each.due_at)])
        closes_at = assignment.late_until or due_at
        due_at, closes_at = (
            latest,
            shifted_closing_time(closes_at, due_at, latest, assignment.klass.zone),
        )
    if attempts:
        attempts += max((extension.extra_attempts for extension in extensions), default=0)
    return AssignmentRules(
        assignment=assignment,
        class_id=assignment.klass_id,
        opens_at=assignment.opens_at,
        due_at=due_at,
        closes_at=closes_at,
        late_percent=assignment.late_percent,
        attempts=attempts,
        last_counts=assignment.scoring == Assignment.Scoring.LAST,
        term_closed_at=assignment.klass.closed_at,
    )


def is_open_for_anyone(assignment: Assignment) -> bool:
    """Whether the assignment has yet to close for someone, counting extensions."""
    if assignment.is_exam:
        now = timezone.now()
        windows = [assignment.due_at, *(each.due_at for each in assignment.extensions.all())]
        is_to_come = any(end and end > now for end in windows)
        return is_to_come or assignment.sittings.filter(ends_at__gt=now - GRACE).exists()
    return rules_of(assignment, assignment.extensions.all()).phase != "closed"


class Schedule:
    """Loads the assignments of some classes in a few queries. `only` limits it to some learners."""

    def __init__(self, classes: Iterable[Class], only: Collection[Enrolment] | None = None) -> None:
        by_id = {klass.pk: klass for klass in classes}
        self.assignments = assignments_of(by_id)
        for each in self.assignments:
            each.klass = by_id[each.klass_id]
        self._usual = {each.pk: rules_of(each) for each in self.assignments}
        self._extensions: defaultdict[tuple[int, int | None, int | None], list[Extension]]
        self._extensions = defaultdict(list)
        for given in extensions_of(self._usual, None if only is None else [e.pk for e in only]):
            self._extensions[given.assignment_id, given.enrolment_id, given.section_id] += [given]
        self._sittings: dict[tuple[int, int | None], Sitting] = {}
        if exams := [each for each in self.assignments if each.is_exam]:
            sat = Sitting.objects.filter(assignment__in=exams)
            sat = sat if only is None else sat.filter(user__in=[each.user_id for each in only])
            self._sittings = {(each.assignment_id, each.user_id): each for each in sat}

    def _rules(self, assignment: Assignment, enrolment: Enrolment) -> AssignmentRules:
        own = self._extensions.get((assignment.pk, enrolment.pk, None), [])
        shared = self._extensions.get((assignment.pk, None, enrolment.section_id), [])
        rules = rules_of(assignment, own + shared) if own or shared else self._usual[assignment.pk]
        if not isinstance(rules, ExamRules):
            return rules
        sitting = self._sittings.get((assignment.pk, enrolment.user_id))
        return replace(rules, sitting=sitting, time_factor=enrolment.time_factor)

    def of(self, enrolment: Enrolment) -> dict[int, AssignmentRules]:
        """Returns the learner's rules, by lesson id."""
        own = (each for each in self.assignments if each.klass_id == enrolment.klass_id)
        return {each.lesson_id: self._rules(each, enrolment) for each in own}
