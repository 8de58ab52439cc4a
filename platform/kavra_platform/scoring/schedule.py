"""Loads classes' assignments, and applies each learner's extensions to their rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from ..classes.models import Assignment, Class, Enrolment, Extension
from .queries import assignments_of, extensions_of
from .rules import Phase, Rules, shifted_closing_time


@dataclass(frozen=True, kw_only=True)
class AssignmentRules(Rules):
    assignment: Assignment

    @property
    def extended(self) -> bool:
        return self.due_at != self.assignment.due_at

    @property
    def phase(self) -> Phase:
        return self.phase_at(timezone.now())


def rules_of(assignment: Assignment, extensions: Iterable[Extension] = ()) -> AssignmentRules:
    """Applies extensions to an assignment's rules. An extension never shortens the time."""
    extensions = list(extensions)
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
    )


def is_open_for_anyone(assignment: Assignment) -> bool:
    """Whether the assignment has yet to close for someone, counting extensions."""
    return rules_of(assignment, assignment.extensions.all()).phase != "closed"


class Schedule:
    """Loads the assignments of some classes in two queries. `only` limits it to some learners."""

    def __init__(self, classes: Iterable[Class], only: Iterable[Enrolment] | None = None) -> None:
        by_id = {klass.pk: klass for klass in classes}
        self.assignments = assignments_of(by_id)
        for each in self.assignments:
            each.klass = by_id[each.klass_id]
        self._usual = {each.pk: rules_of(each) for each in self.assignments}
        self._extensions: defaultdict[tuple[int, int | None, int | None], list[Extension]]
        self._extensions = defaultdict(list)
        for given in extensions_of(self._usual, None if only is None else [e.pk for e in only]):
            self._extensions[given.assignment_id, given.enrolment_id, given.section_id] += [given]

    def _rules(self, assignment: Assignment, enrolment: Enrolment) -> AssignmentRules:
        own = self._extensions.get((assignment.pk, enrolment.pk, None), [])
        shared = self._extensions.get((assignment.pk, None, enrolment.section_id), [])
        return rules_of(assignment, own + shared) if own or shared else self._usual[assignment.pk]

    def of(self, enrolment: Enrolment) -> dict[int, AssignmentRules]:
        """Returns the learner's rules, by lesson id."""
        own = (each for each in self.assignments if each.klass_id == enrolment.klass_id)
        return {each.lesson_id: self._rules(each, enrolment) for each in own}
