"""How many answers of each question wait for a regrade, for a whole course at once."""

from django.db.models import F, Q

from kavra_grader.result import Verdict

from ..courses.models import Course, Question
from ..submissions.models import Submission
from .actions import outdated


def backlog(course: Course) -> list[tuple[Question, int]]:
    """In the course's order. Only a question that may have such answers is loaded and compared."""
    current = F("question__current")
    answers = Submission.objects.filter(question__course=course, mode=Submission.Mode.SUBMIT)
    doubtful = answers.filter(
        ~Q(version=current) | ~Q(result__version=current) | Q(result__verdict=Verdict.FAILED)
    )
    suspects = set(doubtful.values_list("question", flat=True).distinct())
    questions = Question.objects.filter(course=course, archived=False).select_related("lesson")
    ordered = questions.defer("lesson__steps").order_by("lesson__position", "position")
    return [(each, outdated(each).count() if each.pk in suspects else 0) for each in ordered]
