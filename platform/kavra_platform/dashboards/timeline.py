"""One learner's work, as their class's staff may see it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from ..answering.outcome import Outcome
from ..courses.models import Question
from ..study.models import HintUse
from ..submissions.models import GiveUp, Submission
from .scope import Scope


@dataclass(frozen=True)
class Event:
    """A submission, the opening of a hint, or with neither the giving up of a question."""

    at: datetime
    question: Question
    submission: Submission | None = None
    hint: int = 0


def submissions_in(scope: Scope) -> QuerySet[Submission]:
    """Returns the submissions that staff may see. Runs and reviews are private to the learner."""
    return Submission.objects.filter(
        learner__in=scope.enrolments.values("user"),
        question__course=scope.klass.course_id,
        question__draft=False,
        mode=Submission.Mode.SUBMIT,
    )


def with_verdicts_only(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    verdict = ("result__verdict", "result__score", "result__mistake")
    return submissions.select_related("result").only(
        "question", "received_at", "as_guest", *verdict
    )


def timeline(scope: Scope) -> list[Event]:
    """Returns the events, newest first, even for questions that do not count."""
    questions = Question.objects.filter(course=scope.klass.course_id, draft=False).in_bulk()
    sent = submissions_in(scope).filter(received_at__gte=scope.start, received_at__lt=scope.end)
    theirs = {"learner__in": scope.enrolments.values("user"), "question__in": questions}
    hints = HintUse.objects.filter(**theirs, opened_at__gte=scope.start, opened_at__lt=scope.end)
    given_up = GiveUp.objects.filter(**theirs, at__gte=scope.start, at__lt=scope.end)
    events = [
        *(
            Event(s.received_at, questions[s.question_id], s)
            for s in with_verdicts_only(sent.order_by("pk"))
        ),
        *(Event(h.opened_at, questions[h.question_id], hint=h.number) for h in hints),
        *(Event(each.at, questions[each.question_id]) for each in given_up),
    ]
    return sorted(events, key=lambda event: event.at)[::-1]


def outcome_for_staff(submission: Submission) -> Outcome:
    return Outcome(submission.result.as_grade_result(), has_editor=False)
