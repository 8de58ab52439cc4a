"""Counts the answers that need a regrade, for every question of a course."""

from django.db.models import F, Q

from kavra_grader.result import Verdict

from ..courses.models import Course, Question
from ..submissions.models import Submission
from .actions import outdated


def backlog(course: Course) -> list[tuple[Question, int]]:
    """Returns each question with its count, in the course's order.

    Versions are compared only for the questions that may have outdated answers.
    """
    current = F("question__current")
    answers = Submission.objects.filter(question__course=course, mode=Submission.Mode.SUBMIT)
    doubtful = answers.filter(
        ~Q(version=current) | ~Q(result__version=current) | Q(result__verdict=Verdict.FAILED)
    )
    suspects = set(doubtful.values_list("question", flat=True).distinct())
    questions = Question.objects.filter(course=course, archived=False).select_related("lesson")
    ordered = questions.defer("lesson__steps").order_by("lesson__position", "position")
    return [(each, outdated(each).count() if each.pk in suspects else 0) for each in ordered]
