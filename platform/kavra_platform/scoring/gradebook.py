"""A class's grades. They are never stored, but worked out from the answers on each request."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import FilteredRelation, Q

from ..classes.models import Assignment, Class, ClassOverride, Enrolment
from ..courses.models import Lesson
from ..courses.templatetags.lessons import translated
from ..submissions.models import Override
from . import draw
from .grades import Grade, GradeItem, total, total_earned
from .marks import Answer, ManualScore, mark_of
from .queries import items_of
from .schedule import AssignmentRules, ExamRules, Schedule

# The columns of Result, in the order of Answer's fields.
COLUMNS = (
    "submission",
    "received_at",
    "score",
    "as_guest",
    "attempt_in",
    "key_shown",
    "after_fault",
)
AssumedResults = Mapping[int, Mapping[str, Any]]
"""The fields of each Answer as a regrade would leave them, by submission id."""


@dataclass(frozen=True)
class Row:
    enrolment: Enrolment
    grades: list[Grade[AssignmentRules]]

    @property
    def points(self) -> float:
        return total(grade.points for grade in self.grades)

    @property
    def earned(self) -> float | None:
        return total_earned(self.grades)

    def as_released(self) -> "Row":
        """Returns the row as its learner may see it, without the exams that are withheld."""

        def released(grade: Grade[AssignmentRules]) -> Grade[AssignmentRules]:
            is_out = not isinstance(grade.rules, ExamRules) or grade.rules.shows_scores
            return grade if is_out else Grade(grade.rules, [], is_withheld=True)

        return Row(self.enrolment, list(map(released, self.grades)))


def distinct_titles(lessons: Iterable[Lesson], taken: Iterable[str] = ()) -> dict[int, str]:
    """Returns titles by lesson id. Where two titles are equal, the lesson's slug is added."""
    titles = {lesson: translated(lesson.title).strip() for lesson in lessons}
    uses = Counter(title.casefold() for title in [*titles.values(), *taken])
    return {
        lesson.pk: f"{title} [{lesson.slug}]" if uses[title.casefold()] > 1 else title
        for lesson, title in titles.items()
    }


class Gradebook:
    """The grades of a class. `only` limits it to some assignments.

    `voided` overrides whether questions are void, by id, for previewing a change.
    """

    def __init__(
        self,
        klass: Class,
        only: Collection[int] | None = None,
        voided: Mapping[int, bool] | None = None,
    ) -> None:
        self.klass = klass
        self._schedule = Schedule([klass])
        wanted = [each for each in self._schedule.assignments if only is None or each.pk in only]
        lessons = klass.course.lessons.defer("steps", "summary").in_bulk()
        for each in wanted:
            each.lesson = lessons[each.lesson_id]
        self._with_void: defaultdict[int, list[tuple[GradeItem, bool]]] = defaultdict(list)
        for assignment, item, is_void in items_of([each.pk for each in wanted]):
            self._with_void[assignment].append((item, (voided or {}).get(item.pk, is_void)))
        self.items: dict[Assignment, list[GradeItem]] = {
            each: [item for item, is_void in self._with_void[each.pk] if not is_void]
            for each in wanted
            if self._with_void[each.pk] or each.lesson.is_published
        }
        self._is_narrowed = only is not None

    def points_of(self, assignment: Assignment) -> float:
        return draw.points_of(assignment, self._with_void[assignment.pk])

    @property
    def points(self) -> float:
        return total(map(self.points_of, self.items))

    @cached_property
    def _by_hand(self) -> dict[int, dict[int, ManualScore]]:
        """Manual scores by enrolment and question. A class's score wins over the course's."""
        wide = Override.objects.filter(learner__enrolments__klass=self.klass)
        own = ClassOverride.objects.filter(enrolment__klass=self.klass)
        found: defaultdict[int, dict[int, ManualScore]] = defaultdict(dict)
        for enrolment, question, score, reason in [
            *wide.values_list("learner__enrolments", "question", "score", "reason"),
            *own.values_list("enrolment", "question", "score", "reason"),
        ]:
            found[enrolment][question] = ManualScore(score, reason)
        return dict(found)

    def _row(self, enrolment: Enrolment, answers: Mapping[int, list[Answer]]) -> Row:
        schedule, by_hand = self._schedule.of(enrolment), self._by_hand.get(enrolment.pk, {})
        grades = []
        for assignment in self.items:
            rules = schedule[assignment.lesson_id]
            drawn = draw.drawn_for(assignment, enrolment.user_id, self._with_void[assignment.pk])
            items = (item for item, is_void in drawn if not is_void)
            marks = [(i, mark_of(answers.get(i.pk, ()), rules, by_hand.get(i.pk))) for i in items]
            grades.append(Grade(rules, marks))
        return Row(enrolment, grades)

    def rows(
        self, enrolments: Iterable[Enrolment], assumed: AssumedResults | None = None
    ) -> Iterator[Row]:
        """Yields rows in roster order, in a fixed number of queries.

        Only one learner's answers are in memory at a time. `assumed` previews a regrade.
        """
        by_id = {enrolment.pk: enrolment for enrolment in enrolments}
        graded = Q(user__result__as_guest=False)
        if self._is_narrowed:
            questions = [item.pk for items in self.items.values() for item in items]
            graded &= Q(user__result__question__in=questions or [0])
        results = (
            self.klass.enrolments.filter(pk__in=by_id)
            .annotate(answer=FilteredRelation("user__result", condition=graded))
            .order_by(*Enrolment._meta.ordering or (), "answer__received_at", "answer__pk")
            .values_list("pk", "answer__question", *(f"answer__{name}" for name in COLUMNS))
        )
        for enrolment, theirs in groupby(results.iterator(), itemgetter(0)):
            answers: defaultdict[int, list[Answer]] = defaultdict(list)
            for _, question, *values in theirs:
                answer = Answer(*values)
                if assumed and answer.id in assumed:
                    answer = answer._replace(**assumed[answer.id])
                answers[question].append(answer)
            yield self._row(by_id[enrolment], answers)

    def row_of(self, enrolment: Enrolment) -> Row:
        (row,) = self.rows([enrolment])
        return row
