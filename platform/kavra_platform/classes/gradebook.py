"""Grades are worked out from answers each time, so a moved date or a regrade shows at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from django.db.models import FilteredRelation, Q

from ..courses.models import Question
from ..submissions.models import Override
from .models import Assignment, Class, ClassOverride, Enrolment
from .terms import Schedule, Terms


def rounded(points: float) -> float:
    """Halves go up, as by hand or in Excel. `round` alone makes 0.62 of 0.625."""
    return round(points + 1e-9, 2)


@dataclass(frozen=True)
class Item:
    """A question that counts."""

    pk: int
    slug: str
    lesson: int
    points: float
    position: int


@dataclass
class Mark:
    """`score` is from 0 to 1, after any late credit. `reason` is that of an override."""

    score: float
    attempts: int = 0
    late: bool = False
    reason: str = ""


@dataclass(frozen=True)
class Grade:
    """One learner's, for one assignment. `earned` is None where nothing was attempted."""

    terms: Terms
    marks: list[tuple[Item, Mark | None]]

    @property
    def points(self) -> float:
        return sum(item.points for item, _ in self.marks)

    @property
    def earned(self) -> float | None:
        earned = [item.points * mark.score for item, mark in self.marks if mark]
        return rounded(sum(earned)) if earned else None

    @property
    def late(self) -> bool:
        return any(mark and mark.late for _, mark in self.marks)

    @property
    def overridden(self) -> bool:
        return any(mark and mark.reason for _, mark in self.marks)


@dataclass(frozen=True)
class Row:
    enrolment: Enrolment
    grades: list[Grade]

    @property
    def points(self) -> float:
        return sum(grade.points for grade in self.grades)

    @property
    def earned(self) -> float | None:
        """The sum of the grades as they are shown."""
        earned = [each for grade in self.grades if (each := grade.earned) is not None]
        return round(sum(earned), 2) if earned else None


def count_answer(
    marks: dict[int, Mark], question: int, terms: Terms, at: datetime, score: float
) -> None:
    if (credit := terms.credit(at)) is None:
        return
    mark = marks.setdefault(question, Mark(-1))
    if terms.attempts and mark.attempts >= terms.attempts:
        return
    mark.attempts += 1
    if terms.assignment.scoring == Assignment.Scoring.LAST or score * credit > mark.score:
        mark.score, mark.late = score * credit, terms.is_late(at)


class Gradebook:
    def __init__(self, klass: Class) -> None:
        self.klass = klass
        self._schedule = Schedule([klass])
        self.assignments = self._schedule.assignments
        self.items: dict[int, list[Item]] = {each.lesson_id: [] for each in self.assignments}
        """By lesson."""
        counted = Question.live.filter(lesson__in=self.items, voided=False).order_by("position")
        for values in counted.values_list("pk", "slug", "lesson", "current__points", "position"):
            self.items[values[2]].append(Item(*values))
        self._lessons = {item.pk: lesson for lesson, items in self.items.items() for item in items}

    def _overrides(self) -> dict[int, dict[int, tuple[float, str]]]:
        """By enrolment and question. The class's own come last, and so stand."""
        wide = Override.objects.filter(learner__enrolments__klass=self.klass)
        own = ClassOverride.objects.filter(enrolment__klass=self.klass)
        found: defaultdict[int, dict[int, tuple[float, str]]] = defaultdict(dict)
        for place, question, score, reason in [
            *wide.values_list("learner__enrolments", "question", "score", "reason"),
            *own.values_list("enrolment", "question", "score", "reason"),
        ]:
            found[place][question] = (score, reason)
        return found

    def _row(
        self,
        place: Enrolment,
        answers: Iterable[tuple[int, int, datetime, float | None]],
        overrides: dict[int, tuple[float, str]],
    ) -> Row:
        terms, marks = self._schedule.of(place), dict[int, Mark]()
        for _, question, received_at, score in answers:
            if score is not None and question in self._lessons:
                count_answer(marks, question, terms[self._lessons[question]], received_at, score)
        for question, (score, reason) in overrides.items():
            attempts = marks[question].attempts if question in marks else 0
            marks[question] = Mark(score, attempts, reason=reason)
        grades = [
            Grade(terms[lesson], [(item, marks.get(item.pk)) for item in items])
            for lesson, items in self.items.items()
        ]
        return Row(place, grades)

    def rows(self, enrolments: Iterable[Enrolment]) -> Iterator[Row]:
        """In the roster's order and a fixed number of queries, holding one learner's answers."""
        overrides, places = self._overrides(), {place.pk: place for place in enrolments}
        graded = Q(user__result__as_guest=False)
        answers = (
            self.klass.enrolments.filter(pk__in=places)
            .annotate(answer=FilteredRelation("user__result", condition=graded))
            .order_by(*Enrolment._meta.ordering or (), "answer__received_at", "answer__pk")
            .values_list("pk", "answer__question", "answer__received_at", "answer__score")
        )
        for place, theirs in groupby(answers.iterator(), itemgetter(0)):
            yield self._row(places[place], theirs, overrides.get(place, {}))

    def row_of(self, place: Enrolment) -> Row:
        (row,) = self.rows([place])
        return row
