"""Adds marks, messages and a final grade to a filled term. Import it once Django is set up."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from kavra_grader.grading import grade_without_sandbox
from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class, Enrolment
from kavra_platform.courses.models import Lesson
from kavra_platform.demo.final_grade import add_final_grade
from kavra_platform.demo.seminar import LESSON, SENTENCES
from kavra_platform.inbox.models import Post, Thread
from kavra_platform.marking.rubrics import locked_rubric
from kavra_platform.submissions.models import Result, Submission
from kavra_platform.teaching.new_class import start_class

WRITTEN = "large-steps"


def _add_threads(klass: Class, enrolments: list[Enrolment]) -> None:
    """Everyone has asked about a wrong program, and half of them still wait for a reply."""
    wrong = Submission.objects.filter(version__type="code", result__score=0)
    for number, each in enumerate(enrolments):
        sent = wrong.filter(learner=each.user).earliest("pk")
        copied = ("learner_id", "question_id", "version_id", "answer")
        thread = klass.threads.create(
            kind=Thread.Kind.QUESTION,
            submission=sent,
            is_open=number % 2 == 0,
            **{name: getattr(sent, name) for name in copied},
        )
        Post.objects.create(thread=thread, by=each.user, from_staff=False, text="Why is it wrong?")


def _add_seminar(teacher: User, enrolments: list[Enrolment]) -> None:
    """The term's course has no rubric, so its learners write in a second class. Half are marked."""
    lesson, now = Lesson.objects.get(course__slug="cookbook", slug=LESSON), timezone.now()
    klass = start_class(Class(name="Seminar", course=lesson.course), teacher)
    Enrolment.objects.bulk_create(
        Enrolment(klass=klass, user=e.user, name=e.name, number=e.number) for e in enrolments
    )
    assignment = klass.assignments.create(lesson=lesson, due_at=now, hide_names=True)
    asked = assignment.questions.get(question__slug=WRITTEN)
    question, rubric, ticked = asked.question, locked_rubric(asked), ["update", "bound"]
    text = " ".join(SENTENCES[name] for name in ticked)
    graded = grade_without_sandbox(question.version.spec, text, "en")
    for number, each in enumerate(enrolments):
        sent = Submission.objects.create(
            learner_id=each.user_id or 0,
            question=question,
            version=question.version,
            mode="submit",
            answer=text,
            language="en",
            received_at=now - timedelta(1),
        )
        Result.record(sent, graded)
        if number % 2:
            rubric.marks.create(learner_id=sent.learner_id, submission=sent, ticked=ticked, score=1)


@transaction.atomic
def fill(klass: Class, teacher: User) -> None:
    enrolments = list(klass.enrolments.select_related("user"))
    add_final_grade(klass, enrolments)
    _add_threads(klass, enrolments)
    _add_seminar(teacher, enrolments)
