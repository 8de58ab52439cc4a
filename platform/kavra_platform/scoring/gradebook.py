"""A class's grades, worked out from the stored answers each time that they are shown."""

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
from .grades import Grade, Item, total, total_earned
from .marks import Answer, ManualScore, mark_of
from .queries import items_of
from .schedule import AssignmentRules, Schedule

# Of a result, in the order of an Answer's fields.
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
"""By submission, the fields of its Answer as a regrade would leave them."""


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


def distinct_titles(lessons: Iterable[Lesson], taken: Iterable[str] = ()) -> dict[int, str]:
    """By lesson. One whose title would not tell it from another gets its id too."""
    titles = {lesson: translated(lesson.title).strip() for lesson in lessons}
    uses = Counter(title.casefold() for title in [*titles.values(), *taken])
    return {
        lesson.pk: f"{title} [{lesson.slug}]" if uses[title.casefold()] > 1 else title
        for lesson, title in titles.items()
    }


class Gradebook:
    """`only` narrows it to some assignments. `voided` supposes that of questions, by id."""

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
        items: dict[int, list[Item]] = {}
        for assignment, item, is_void in items_of([each.pk for each in wanted]):
            counted = items.setdefault(assignment, [])
            if not (voided or {}).get(item.pk, is_void):
                counted.append(item)
        self.items: dict[Assignment, list[Item]] = {
            each: items.get(each.pk, [])
            for each in wanted
            if each.pk in items or each.lesson.is_published
        }
        self._is_narrowed = only is not None

    def points_of(self, assignment: Assignment) -> float:
        return total(item.points for item in self.items[assignment])

    @property
    def points(self) -> float:
        return total(map(self.points_of, self.items))

    @cached_property
    def _by_hand(self) -> dict[int, dict[int, ManualScore]]:
        """By enrolment and question. The class's own come last, and so stand."""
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
        for assignment, items in self.items.items():
            rules = schedule[assignment.lesson_id]
            marks = [(i, mark_of(answers.get(i.pk, ()), rules, by_hand.get(i.pk))) for i in items]
            grades.append(Grade(rules, marks))
        return Row(enrolment, grades)

    def rows(
        self, enrolments: Iterable[Enrolment], assumed: AssumedResults | None = None
    ) -> Iterator[Row]:
        """In the roster's order and a fixed number of queries, holding one learner's answers."""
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
