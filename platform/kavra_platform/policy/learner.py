"""Decides what one learner may do and see in one course."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import cached_property

from django.db import connection
from django.utils import timezone

from ..accounts.models import User
from ..classes.models import Assignment, Class
from ..courses.models import Course, Question, Reveal
from ..scoring.draw import drawn_for
from ..scoring.queries import enrolments_in, items_of
from ..scoring.schedule import AssignmentRules, ExamRules, is_open_for_anyone
from ..scoring.work import EnrolmentRules, Work, WorkTable
from ..submissions.models import GiveUp
from . import exams
from .course_access import editable_courses

# Plain SQL, since every right answer runs it.
PRIVATE_LESSONS = "SELECT id FROM courses_lesson WHERE course_id = %s AND (private OR %s)"


class LearnerPolicy:
    """One learner's rights in one course. If they are in several classes, the strictest wins."""

    def __init__(self, learner: User | None, course: Course) -> None:
        self.learner, self.course = learner, course
        self._released: dict[int, bool] = {}

    @cached_property
    def _classes(self) -> EnrolmentRules | None:
        enrolments = enrolments_in(self.course, self.learner.pk) if self.learner else []
        return EnrolmentRules(enrolments) if enrolments else None

    @cached_property
    def _schedules(self) -> list[tuple[Class, dict[int, AssignmentRules]]]:
        rules = self._classes.rules if self._classes else {}
        return [(enrolment.klass, by_lesson) for enrolment, by_lesson in rules.items()]

    @cached_property
    def _is_editor(self) -> bool:
        return editable_courses(self.learner).filter(pk=self.course.pk).exists()

    @cached_property
    def _staffed(self) -> set[int]:
        """The ids of the course's classes in which the learner is on the staff."""
        staffed = self.course.classes.filter(staff__user=self.learner)
        return set(staffed.values_list("pk", flat=True)) if self.learner else set()

    @property
    def _is_staff(self) -> bool:
        return self._is_editor or bool(self._staffed)

    def _keys_are_out(self, exam: Assignment) -> bool:
        if exam.pk not in self._released:
            self._released[exam.pk] = exams.keys_are_out(exam)
        return self._released[exam.pk]

    @cached_property
    def _exam_lessons(self) -> set[int]:
        return exams.exam_lessons(self.course) if self._schedules else set()

    def _is_sealed(self, lesson: int) -> bool:
        """Whether another class's exam keeps the lesson from this learner."""
        own = self.rules_for(lesson)
        if lesson not in self._exam_lessons or any(each.assignment.is_exam for each in own):
            return False
        state = exams.exams_of(lesson)
        return (state.is_pending or not (own or state.is_released)) and not self._is_staff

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

    def class_to_ask(self, lesson: int) -> Class | None:
        """Returns the class whose staff take questions: the newest, or one that has the lesson."""
        running = [(k, rules) for k, rules in self._schedules if not k.archived and not k.closed_at]
        chosen = max(running, key=lambda each: (lesson in each[1], each[0].pk), default=None)
        return chosen[0] if chosen else None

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

    def exam(self, lesson: int) -> ExamRules | None:
        """Returns the learner's exam on this lesson, until its keys are out."""
        every = (rules for rules in self.rules_for(lesson) if isinstance(rules, ExamRules))
        own = (rules for rules in every if not self._keys_are_out(rules.assignment))
        sat = [
            rules for rules in own if not self._is_editor and rules.class_id not in self._staffed
        ]
        return min(sat, key=lambda rules: (rules.phase == "closed", rules.opens_at), default=None)

    def is_shut(self, lesson: int, at: datetime | None = None) -> bool:
        """An exam's lesson is shut even during the sitting, which has routes of its own."""
        return bool(self._is_sealed(lesson) or self.exam(lesson) or self.upcoming(lesson, at))

    def undrawn(self, lesson: int) -> set[int]:
        """Returns the ids of the questions that were drawn for others only, until the closing."""
        running = [rules.assignment for rules in self.rules_for(lesson) if rules.phase != "closed"]
        if not running or not all(each.draw for each in running) or self._is_staff:
            return set()
        assert self.learner
        asked, drawn = set(), set()
        for assignment in running:
            items = [(item, is_void) for _, item, is_void in items_of([assignment.pk])]
            asked |= {item.pk for item, _ in items}
            drawn |= {item.pk for item, _ in drawn_for(assignment, self.learner.pk, items)}
        return asked - drawn

    def offered(self, lesson: int, questions: Iterable[Question]) -> list[Question]:
        undrawn = self.undrawn(lesson)
        return [question for question in questions if question.pk not in undrawn]

    def is_question_shut(self, question: Question, at: datetime | None = None) -> bool:
        return self.is_shut(question.lesson_id, at) or question.pk in self.undrawn(
            question.lesson_id
        )

    def may_try_another(self, lesson: int) -> bool:
        """While a question counts, nobody may shop for a neighbour's variant."""
        return not self.is_shut(lesson) and all(r.phase == "closed" for r in self.rules_for(lesson))

    def _rule_for_answers(self, lesson: int) -> Reveal:
        """Returns the strictest rule for showing keys. A passed deadline turns it into ALWAYS."""
        in_force = set() if self._schedules else {self.course.reveal}
        for klass, rules in self._schedules:
            rule = klass.reveal_in_force
            passed = rule == Reveal.DEADLINE and lesson in rules and rules[lesson].phase == "closed"
            if isinstance(exam := rules.get(lesson), ExamRules):
                rule, passed = Reveal.NEVER, self._keys_are_out(exam.assignment)
            in_force.add(Reveal.ALWAYS if passed else rule)
        return next(rule for rule in reversed(Reveal) if rule in in_force)

    def reveal(self, lesson: int) -> Reveal:
        # A learner can reach a closed lesson's keys through results and later exercises.
        is_shut = self.is_shut(lesson) or self.is_withheld(lesson)
        return Reveal.NEVER if is_shut else self._rule_for_answers(lesson)

    def shows_every_key(self, lesson: int) -> bool:
        """Whether the lesson shows its keys even for questions that are not solved."""
        return self._rule_for_answers(lesson) == Reveal.ALWAYS

    def key_open(self, question: int, lesson: int, *, solved: bool) -> bool:
        """Whether the learner may see the key of a question in this lesson."""
        rule = self.reveal(lesson)
        is_done = rule == Reveal.SOLVED and (solved or question in self.given_up)
        return rule == Reveal.ALWAYS or is_done or (self._is_staff and not self.exam(lesson))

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
        """Loads the learner's work, by question id. Where an exam withholds it, it is empty."""
        shown = self.whole_work(set(questions) - self.withheld_questions) if self.learner else {}
        return {question: shown.get(question, Work([], None, [])) for question in questions}

    @cached_property
    def withheld_questions(self) -> set[int]:
        return exams.withheld_questions(self.learner)

    def whole_work(self, questions: Collection[int]) -> dict[int, Work]:
        """Like `work`, but with what exams withhold."""
        assert self.learner
        table = WorkTable([self.learner.pk], questions, self._classes or EnrolmentRules([]))
        return {question: table.of(self.learner.pk, question) for question in questions}

    def class_work(self, question: int) -> Work | None:
        """Loads the work on one question. Returns None, with no query, if nothing is assigned."""
        has_any = any(rules for _, rules in self._schedules)
        return self.whole_work([question])[question] if has_any else None
