"""One learner in one exam: their rules, their sitting and their questions."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from ..accounts.models import User
from ..classes.models import Assignment, Enrolment, Extension, Sitting
from ..courses.models import Question, QuestionVersion
from ..policy.learner import LearnerPolicy
from ..scoring.draw import drawn_for
from ..scoring.grades import GradeItem
from ..scoring.schedule import ExamRules, exam_rules

# Plain SQL, since a whole class sends these requests at the same moment.
EXAM = "SELECT * FROM classes_assignment WHERE id = %s AND duration IS NOT NULL AND NOT removed"
ENROLMENT = "SELECT * FROM classes_enrolment WHERE klass_id = %s AND user_id = %s AND NOT dropped"
WINDOWS = """
    SELECT * FROM classes_extension
    WHERE assignment_id = %s AND (enrolment_id = %s OR section_id = %s)
"""
SITTING = "SELECT * FROM classes_sitting WHERE assignment_id = %s AND user_id = %s"
QUESTIONS = """
    SELECT q.*, kept.points, kept.position AS place, kept.batch, v.type, v.language, v.source
    FROM classes_assignmentquestion kept JOIN courses_question q ON q.id = kept.question_id
    JOIN courses_questionversion v ON v.id = q.current_id
    WHERE kept.assignment_id = %s ORDER BY kept.position
"""
MAX_ID = 2**63


def questions_for(exam: Assignment, learner: int) -> dict[Question, GradeItem]:
    """An exam keeps its questions, even if they leave the lesson while it runs."""
    questions, items = {}, []
    for question in Question.objects.raw(QUESTIONS, [exam.pk]):
        row = vars(question)
        stored = {name: row[name] for name in ("type", "language", "source")}
        question.current = QuestionVersion(pk=question.current_id, question=question, **stored)
        questions[question.pk] = question
        item = GradeItem(question.pk, question.slug, row["points"], row["place"], row["batch"])
        items.append((item, question.voided))
    return {questions[item.pk]: item for item, _ in drawn_for(exam, learner, items)}


@dataclass(frozen=True)
class Examinee:
    user: User
    rules: ExamRules

    @classmethod
    def load(cls, user: User, number: int) -> "Examinee":
        """Raises Http404 unless the user is in the exam's class."""
        for exam in Assignment.objects.raw(EXAM, [number]) if number < MAX_ID else ():
            for own in Enrolment.objects.raw(ENROLMENT, [exam.klass_id, user.pk]):
                windows = Extension.objects.raw(WINDOWS, [number, own.pk, own.section_id or 0])
                sitting = next(iter(Sitting.objects.raw(SITTING, [number, user.pk])), None)
                return cls(user, exam_rules(exam, windows, sitting, own.time_factor))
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
    def policy(self) -> LearnerPolicy:
        return LearnerPolicy(self.user, self.exam.klass.course)

    @cached_property
    def questions(self) -> dict[Question, GradeItem]:
        return questions_for(self.exam, self.user.pk)

    def question(self, slug: str) -> Question:
        """Raises Http404 unless the learner has started, and has this question."""
        found = self.rules.sitting and next((q for q in self.questions if q.slug == slug), None)
        if not found:
            raise Http404
        return found
