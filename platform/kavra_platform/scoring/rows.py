"""One learner's row of the gradebook, with its total and final grade."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from ..classes.models import Assignment, Category, Class, Column, ColumnScore, Credit, Enrolment
from ..courses.models import Lesson
from ..courses.templatetags.lessons import translated
from .final import Entry, FinalGrade, Heading, State, final_grade
from .grades import Grade, total
from .schedule import AssignmentRules, ExamRules


def distinct_titles(lessons: Iterable[Lesson], taken: Iterable[str] = ()) -> dict[int, str]:
    """Returns titles by lesson id. Where two titles are equal, the lesson's slug is added."""
    titles = {lesson: translated(lesson.title).strip() for lesson in lessons}
    uses = Counter(title.casefold() for title in [*titles.values(), *taken])
    return {
        lesson.pk: f"{title} [{lesson.slug}]" if uses[title.casefold()] > 1 else title
        for lesson, title in titles.items()
    }


class Scheme:
    """What all rows of a gradebook share. Each part is loaded when it is first needed."""

    def __init__(self, klass: Class, points: Mapping[Assignment, float]) -> None:
        self.klass, self._points = klass, points

    @cached_property
    def categories(self) -> list[Category]:
        return list(self.klass.categories.all())

    @cached_property
    def columns(self) -> list[Column]:
        return list(self.klass.columns.all())

    @cached_property
    def scores(self) -> Mapping[int, Mapping[int, float | None]]:
        """By column and enrolment. None means excused."""
        found: defaultdict[int, dict[int, float | None]] = defaultdict(dict)
        stored = ColumnScore.objects.filter(column__in=self.columns)
        for column, enrolment, points in stored.values_list("column", "enrolment", "points"):
            found[column][enrolment] = points
        return found

    @cached_property
    def begun(self) -> set[int]:
        """The ids of the columns in which someone has points."""
        return {pk for pk, own in self.scores.items() if any(p is not None for p in own.values())}

    @cached_property
    def headings(self) -> list[Heading]:
        """The assignments', and then the columns'."""
        titles = distinct_titles(
            (a.lesson for a in self._points), [_("Total"), *map(str, self.columns)]
        )
        return [
            *(
                Heading(f"a{a.pk}", titles[a.lesson_id], points, a.category_id, a.credit)
                for a, points in self._points.items()
            ),
            *(Heading(f"c{c.pk}", c.name, c.points, c.category_id, c.credit) for c in self.columns),
        ]

    @cached_property
    def _extra_categories(self) -> set[int]:
        return {category.pk for category in self.categories if category.is_extra}

    def is_regular(self, heading: Heading) -> bool:
        return heading.credit == Credit.REGULAR and heading.category not in self._extra_categories

    @property
    def points(self) -> float:
        return total(heading.points for heading in self.headings if self.is_regular(heading))

    @property
    def is_set_up(self) -> bool:
        """Whether the teacher has asked for more than a sum of points."""
        return bool(self.categories or self.klass.letter_scale)


def _state_of(grade: Grade[AssignmentRules], is_term_over: bool) -> State:
    if grade.is_excused:
        return State.EXCUSED
    if grade.is_waiting:
        return State.WAITING
    if grade.earned is not None:
        return State.GRADED
    phase = "closed" if is_term_over else grade.rules.phase
    if phase == "upcoming" or (phase == "open" and grade.rules.due_at):
        return State.NOT_DUE
    return State.WITHHELD if grade.is_withheld else State.MISSING


def _released(grade: Grade[AssignmentRules]) -> Grade[AssignmentRules]:
    if isinstance(grade.rules, ExamRules) and not grade.rules.shows_scores:
        return replace(grade, marks=[], is_withheld=True)
    if grade.rules.assignment.marks_released:
        return grade
    return replace(grade, marks=[(i, mark and mark.before_release()) for i, mark in grade.marks])


@dataclass(frozen=True)
class Row:
    enrolment: Enrolment
    grades: list[Grade[AssignmentRules]]
    scheme: Scheme
    frozen: tuple[float | None, str] | None = None
    """The percent and the letter with which the term was closed."""
    is_term_over: bool = False
    is_for_learner: bool = False

    def as_released(self) -> "Row":
        """Returns the row as its learner may see it."""
        return replace(self, grades=list(map(_released, self.grades)), is_for_learner=True)

    def _column_entry(self, heading: Heading, column: Column) -> Entry:
        scores, has_begun = self.scheme.scores[column.pk], column.pk in self.scheme.begun
        if self.enrolment.pk in scores and scores[self.enrolment.pk] is None:
            return Entry(heading, State.EXCUSED)
        if not has_begun and not self.is_term_over:
            return Entry(heading, State.NOT_DUE)
        if self.is_for_learner and not column.released:
            return Entry(heading, State.WITHHELD)
        points = scores.get(self.enrolment.pk)
        return Entry(heading, State.WAITING if points is None else State.GRADED, points)

    @cached_property
    def entries(self) -> list[Entry]:
        """One for each of the scheme's headings."""
        headings = self.scheme.headings
        assigned = (
            Entry(heading, _state_of(g, self.is_term_over), g.earned, g.late, g.overridden)
            for heading, g in zip(headings, self.grades, strict=False)
        )
        return [
            *assigned,
            *map(self._column_entry, headings[len(self.grades) :], self.scheme.columns),
        ]

    @cached_property
    def _in_total(self) -> list[Entry]:
        kept = (entry for entry in self.entries if entry.heading.credit != Credit.NONE)
        return [entry for entry in kept if entry.state is not State.EXCUSED]

    @property
    def is_waiting(self) -> bool:
        return any(entry.state is State.WAITING for entry in self._in_total)

    @property
    def points(self) -> float:
        withheld = {f"a{g.rules.assignment.pk}" for g in self.grades if g.is_withheld}
        shown = (e for e in self._in_total if e.state is not State.WITHHELD)
        headings = (entry.heading for entry in shown if entry.heading.key not in withheld)
        return total(heading.points for heading in headings if self.scheme.is_regular(heading))

    @property
    def earned(self) -> float | None:
        """Adds the rounded grades, so that the total matches the figures that a page shows."""
        earned = [entry.earned for entry in self._in_total if entry.earned is not None]
        return total(earned) if earned and not self.is_waiting else None

    @cached_property
    def final(self) -> FinalGrade:
        scale = self.scheme.klass.letter_scale or ()
        final = final_grade(self.entries, self.scheme.categories, scale)
        if self.frozen and not final.is_waiting:
            return replace(final, so_far=self.frozen[0], letter=self.frozen[1])
        return final
