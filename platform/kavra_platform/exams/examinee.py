"""One learner in one exam: their rules, their sitting and their questions."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404
from django.shortcuts import get_object_or_404

from ..accounts.models import User
from ..classes.models import Assignment, Sitting
from ..courses.models import Course, Question
from ..policy.learner import LearnerPolicy
from ..scoring.draw import drawn_for
from ..scoring.grades import GradeItem
from ..scoring.queries import items_of
from ..scoring.schedule import ExamRules

# Plain SQL, since a whole class sends these requests at the same moment.
COURSE = """
    SELECT course.*, a.lesson_id AS exam_lesson FROM classes_assignment a
    JOIN classes_class c ON c.id = a.klass_id JOIN courses_course course ON course.id = c.course_id
    WHERE a.id = %s
"""
MAX_ID = 2**63


def items_for(exam: Assignment, learner: int) -> list[GradeItem]:
    items = [(item, is_void) for _, item, is_void in items_of([exam.pk])]
    return [item for item, _ in drawn_for(exam, learner, items)]


def questions_for(exam: Assignment, learner: int) -> dict[Question, GradeItem]:
    """An exam keeps its questions, even if they leave the lesson while it runs."""
    items = items_for(exam, learner)
    questions = Question.objects.select_related("current").in_bulk([item.pk for item in items])
    return {questions[item.pk]: item for item in items}


@dataclass(frozen=True)
class Examinee:
    user: User
    policy: LearnerPolicy
    rules: ExamRules

    @classmethod
    def load(cls, user: User, exam: int) -> "Examinee":
        """Raises Http404 unless the user is in the exam's class."""
        for course in Course.objects.raw(COURSE, [exam]) if exam < MAX_ID else ():
            policy = LearnerPolicy(user, course)
            for rules in policy.rules_for(vars(course)["exam_lesson"]):
                if isinstance(rules, ExamRules) and rules.assignment.pk == exam:
                    return cls(user, policy, rules)
        raise Http404

    @property
    def exam(self) -> Assignment:
        return self.rules.assignment

    @property
    def sitting(self) -> Sitting:
        if not self.rules.sitting:
            raise Http404
        return self.rules.sitting

    @cached_property
    def questions(self) -> dict[Question, GradeItem]:
        return questions_for(self.exam, self.user.pk)

    def question(self, slug: str) -> Question:
        """Raises Http404 unless the learner has started, and has this question."""
        own = [item.pk for item in items_for(self.exam, self.sitting.user_id) if item.slug == slug]
        return get_object_or_404(Question.objects.select_related("current"), pk__in=own)
