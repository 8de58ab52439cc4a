"""Decides what one learner may do and see in one course."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property

from django.db import connection
from django.utils import timezone

from ..accounts.models import User
from ..classes.models import Assignment, Class
from ..courses.models import Course, Reveal
from ..scoring.queries import enrolments_in
from ..scoring.schedule import AssignmentRules, is_open_for_anyone
from ..scoring.work import EnrolmentRules, Work, WorkTable
from ..submissions.models import GiveUp
from .course_access import editable_courses

# Plain SQL, since every right answer runs it.
PRIVATE_LESSONS = "SELECT id FROM courses_lesson WHERE course_id = %s AND (private OR %s)"


class LearnerPolicy:
    """One learner's rights in one course. If they are in several classes, the strictest wins."""

    def __init__(self, learner: User | None, course: Course) -> None:
        self.learner, self.course = learner, course

    @cached_property
    def _classes(self) -> EnrolmentRules | None:
        enrolments = enrolments_in(self.course, self.learner.pk) if self.learner else []
        return EnrolmentRules(enrolments) if enrolments else None

    @cached_property
    def _schedules(self) -> list[tuple[Class, dict[int, AssignmentRules]]]:
        rules = self._classes.rules if self._classes else {}
        return [(enrolment.klass, by_lesson) for enrolment, by_lesson in rules.items()]

    @cached_property
    def _is_staff(self) -> bool:
        return bool(self.learner) and (
            editable_courses(self.learner).filter(pk=self.course.pk).exists()
            or self.course.classes.filter(staff__user=self.learner).exists()
        )

    @cached_property
    def _withheld(self) -> set[int]:
        """The ids of the private lessons that none of the learner's classes may practise."""
        with connection.cursor() as cursor:
            cursor.execute(PRIVATE_LESSONS, [self.course.pk, self.course.private])
            private = {pk for (pk,) in cursor.fetchall()}
        if private and (classes := [klass for klass, _ in self._schedules]):
            practised = self.course.lessons.filter(practising_classes__in=classes).order_by()
            private.difference_update(practised.values_list("pk", flat=True))
        return private

    @property
    def is_enrolled(self) -> bool:
        """Whether the learner is in a class that takes this course."""
        return self._classes is not None

    def rules_for(self, lesson: int) -> list[AssignmentRules]:
        """Returns the learner's rules in each assignment of the lesson."""
        return [rules[lesson] for _, rules in self._schedules if lesson in rules]

    def is_withheld(self, lesson: int) -> bool:
        """Whether the lesson is private, and neither assigned nor released to the learner."""
        return not self.rules_for(lesson) and lesson in self._withheld

    def upcoming(self, lesson: int, at: datetime | None = None) -> AssignmentRules | None:
        """Returns the rules of an assignment of the lesson that has not opened yet, if any."""
        at = at or timezone.now()
        shut = next(
            (rules for rules in self.rules_for(lesson) if rules.phase_at(at) == "upcoming"), None
        )
        return shut if shut and not self._is_staff else None

    def _rule_for_answers(self, lesson: int) -> Reveal:
        """Returns the strictest rule for showing keys. A passed deadline turns it into ALWAYS."""
        in_force = set() if self._schedules else {self.course.reveal}
        for klass, rules in self._schedules:
            rule = klass.reveal_in_force
            passed = rule == Reveal.DEADLINE and lesson in rules and rules[lesson].phase == "closed"
            in_force.add(Reveal.ALWAYS if passed else rule)
        return next(rule for rule in reversed(Reveal) if rule in in_force)

    def reveal(self, lesson: int) -> Reveal:
        # A learner can reach a closed lesson's keys through results and later exercises.
        is_shut = self.upcoming(lesson) or self.is_withheld(lesson)
        return Reveal.NEVER if is_shut else self._rule_for_answers(lesson)

    def shows_every_key(self, lesson: int) -> bool:
        """Whether the lesson shows its keys even for questions that are not solved."""
        return self._rule_for_answers(lesson) == Reveal.ALWAYS

    def key_open(self, question: int, lesson: int, *, solved: bool) -> bool:
        """Whether the learner may see the key of a question in this lesson."""
        rule = self.reveal(lesson)
        is_done = rule == Reveal.SOLVED and (solved or question in self.given_up)
        return rule == Reveal.ALWAYS or is_done or self._is_staff

    @cached_property
    def given_up(self) -> set[int]:
        """The ids of the questions that the learner has given up."""
        theirs = GiveUp.objects.filter(learner=self.learner).values_list("question", flat=True)
        return set(theirs) if self.learner else set()

    @cached_property
    def _assigned_without_giving_up(self) -> set[int]:
        """The lessons that are yet to close in some class that does not allow giving up."""
        classes = self.course.classes.filter(may_give_up=False, simulated=False)
        assigned = Assignment.objects.filter(klass__in=classes).select_related("klass")
        return {
            a.lesson_id for a in assigned.prefetch_related("extensions") if is_open_for_anyone(a)
        }

    def may_give_up(self, lesson: int) -> bool:
        if self.reveal(lesson) != Reveal.SOLVED:
            return False
        if self._schedules:
            return all(klass.may_give_up for klass, _ in self._schedules)
        # Anyone can be an outsider, so that must not be a way to a class's or an author's keys.
        return self.course.bundled and lesson not in self._assigned_without_giving_up

    def shows_pointers(self, lesson: int) -> bool:
        return all(r.assignment.pointers or r.phase == "closed" for r in self.rules_for(lesson))

    def limits(self, lesson: int) -> list[AssignmentRules]:
        """Returns the rules of the lesson's assignments that limit attempts right now."""
        now = timezone.now()
        return [
            rules
            for rules in self.rules_for(lesson)
            if rules.attempts and rules.takes_answers_at(now)
        ]

    def work(self, questions: Collection[int]) -> dict[int, Work]:
        """Loads the learner's work, by question id."""
        if not self.learner:
            return {question: Work([], None, []) for question in questions}
        table = WorkTable([self.learner.pk], questions, self._classes or EnrolmentRules([]))
        return {question: table.of(self.learner.pk, question) for question in questions}

    def class_work(self, question: int) -> Work | None:
        """Loads the work on one question. Returns None, with no query, if nothing is assigned."""
        has_any = any(rules for _, rules in self._schedules)
        return self.work([question])[question] if has_any else None
