"""A class's grades. Until its term is closed, they are worked out from the answers each time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from ..classes.models import Assignment, Class, ClassOverride, Enrolment, Excusal
from ..submissions.models import Override
from . import draw, frozen, queries
from .grades import Grade, GradeItem
from .marks import Answer, ManualScore, Mark, RubricScore, mark_of
from .rows import Row, Scheme
from .schedule import AssignmentRules, Schedule

AssumedResults = Mapping[int, Mapping[str, Any]]
"""The fields of each Answer as a regrade would leave them, by submission id."""
Marks = list[tuple[GradeItem, Mark | None]]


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
        self.klass, self._is_narrowed = klass, only is not None
        self._schedule = Schedule([klass])
        wanted = [each for each in self._schedule.assignments if only is None or each.pk in only]
        lessons = klass.course.lessons.defer("steps", "summary").in_bulk()
        for each in wanted:
            each.lesson = lessons[each.lesson_id]
        self._with_void: defaultdict[int, list[tuple[GradeItem, bool]]] = defaultdict(list)
        for assignment, item, is_void in queries.items_of([each.pk for each in wanted]):
            self._with_void[assignment].append((item, (voided or {}).get(item.pk, is_void)))
        self.points = self._frozen_points(wanted) if klass.closed_at else self._live_points(wanted)
        """What each assignment of the gradebook is worth, in order."""
        self.items: dict[Assignment, list[GradeItem]] = {
            each: [item for item, is_void in self._with_void[each.pk] if not is_void]
            for each in self.points
        }
        self.scheme = Scheme(klass, self.points)

    def _live_points(self, wanted: list[Assignment]) -> dict[Assignment, float]:
        counted = (each for each in wanted if self._with_void[each.pk] or each.lesson.is_published)
        return {each: draw.points_of(each, self._with_void[each.pk]) for each in counted}

    def _frozen_points(self, wanted: list[Assignment]) -> dict[Assignment, float]:
        by_id, found = {each.pk: each for each in wanted}, {}
        for pk, title, points in self.klass.frozen_assignments:
            if assignment := by_id.get(pk):
                assignment.lesson.title, found[assignment] = title, points
        return found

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

    @cached_property
    def _marked(self) -> dict[queries.MarkKey, RubricScore]:
        with_rubric = (a for a, items in self.items.items() if any(i.rubric_share for i in items))
        return queries.rubric_scores([each.pk for each in with_rubric])

    @cached_property
    def _excused(self) -> set[tuple[int, int]]:
        given = Excusal.objects.filter(assignment__klass=self.klass)
        return set(given.values_list("enrolment", "assignment"))

    def _grades(
        self, enrolment: Enrolment, marks: Iterable[Marks], schedule: Mapping[int, AssignmentRules]
    ) -> list[Grade[AssignmentRules]]:
        return [
            Grade(schedule[a.lesson_id], own, is_excused=(enrolment.pk, a.pk) in self._excused)
            for a, own in zip(self.items, marks, strict=True)
        ]

    def _live_row(self, enrolment: Enrolment, answers: Mapping[int, list[Answer]]) -> Row:
        schedule, by_hand = self._schedule.of(enrolment), self._by_hand.get(enrolment.pk, {})
        user = enrolment.user_id

        def mark(item: GradeItem, rules: AssignmentRules) -> Mark | None:
            own, share = answers.get(item.pk, ()), item.rubric_share
            if not own and item.pk not in by_hand:
                return None
            marked = self._marked.get((rules.assignment.pk, user, item.pk)) if share else None
            return mark_of(own, rules, by_hand.get(item.pk), share, marked)

        def marks(assignment: Assignment) -> Marks:
            drawn = draw.drawn_for(assignment, user, self._with_void[assignment.pk])
            rules = schedule[assignment.lesson_id]
            return [(item, mark(item, rules)) for item, is_void in drawn if not is_void]

        return Row(
            enrolment, self._grades(enrolment, map(marks, self.items), schedule), self.scheme
        )

    def _frozen_rows(self, by_id: Mapping[int, Enrolment]) -> Iterator[Row]:
        columns = ("pk", "frozen_row__grades", "frozen_row__percent", "frozen_row__letter")
        stored = self.klass.enrolments.filter(pk__in=by_id).values_list(*columns)
        for pk, grades, percent, letter in stored.iterator(100):
            enrolment, by_hand = by_id[pk], self._by_hand.get(pk, {})
            marks = (
                frozen.marks_from((grades or {}).get(str(a.pk), []), by_hand) for a in self.items
            )
            own = self._grades(enrolment, marks, self._schedule.of(enrolment))
            yield Row(enrolment, own, self.scheme, (percent, letter or ""), is_term_over=True)

    def rows(
        self,
        enrolments: Iterable[Enrolment],
        assumed: AssumedResults | None = None,
        *,
        in_order: bool = True,
    ) -> Iterator[Row]:
        """Yields rows in roster order, in a fixed number of queries.

        Only one learner's answers are in memory at a time. `assumed` previews a regrade.
        Without `in_order`, the database is spared sorting all the answers.
        """
        by_id = {enrolment.pk: enrolment for enrolment in enrolments}
        if self.klass.closed_at:
            yield from self._frozen_rows(by_id)
            return
        asked = [item.pk for items in self.items.values() for item in items]
        only = asked if self._is_narrowed else None
        for pk, answers in queries.graded_answers(by_id, only, in_order=in_order):
            for own in answers.values() if assumed else ():
                own[:] = (a._replace(**(assumed or {}).get(a.id, {})) for a in own)
            yield self._live_row(by_id[pk], answers)

    def row_of(self, enrolment: Enrolment) -> Row:
        (row,) = self.rows([enrolment])
        return row

    def learners(self) -> list[Enrolment]:
        """Returns the enrolments that the gradebook has rows for."""
        return list(self.klass.enrolments.filter(dropped=False).select_related("section"))
