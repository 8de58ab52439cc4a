"""Loads the question that a marking page is about."""

from django.shortcuts import get_object_or_404
from django.urls import reverse

from ...accounts.models import User
from ...classes.models import AssignmentQuestion, Class
from ...dashboards.views.decorators import refuse_examinee


def get_asked(user: User, klass: Class, assignment: int, question: str) -> AssignmentQuestion:
    refuse_examinee(user, klass)
    asked = AssignmentQuestion.objects.filter(assignment__klass=klass, assignment__removed=False)
    whole = asked.select_related("assignment__lesson", "question__current")
    found = get_object_or_404(whole, assignment=assignment, question__slug=question)
    found.assignment.klass = klass
    return found


def address(asked: AssignmentQuestion, submission: int | None = None) -> str:
    """Returns the URL of an answer's marking page, or else of the question's."""
    arguments = [asked.assignment.klass.slug, asked.assignment_id, asked.question.slug]
    if submission:
        return reverse("mark_answer", args=[*arguments, submission])
    return reverse("mark_question", args=arguments)
