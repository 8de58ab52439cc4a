"""The demo's exam, which the class sat yesterday."""

from datetime import datetime, timedelta

from ..accounts.models import User
from ..classes.models import Assignment, Class, Sitting, SittingEvent
from ..courses.models import Lesson
from .graded_answers import GradedAnswers
from .simulation import Attempt, SimulatedLearner

MINUTES = 60
Kind = SittingEvent.Kind


def set_exam(klass: Class, lesson: Lesson, now: datetime) -> Assignment:
    opens_at = (now - timedelta(days=1)).replace(minute=0, second=0, microsecond=0)
    return klass.assignments.create(
        lesson=lesson,
        opens_at=opens_at,
        due_at=opens_at + timedelta(minutes=MINUTES + 15),
        duration=MINUTES,
        access_code="softmax",
        scores_at=opens_at + timedelta(hours=3),
    )


def sit_exam(
    exam: Assignment, user: User, learner: SimulatedLearner, questions: list[GradedAnswers]
) -> tuple[Sitting, list[Attempt]]:
    """Stores the sitting with its log, and returns the answers that were saved in time."""
    assert exam.opens_at
    started_at = exam.opens_at + timedelta(seconds=user.pk % 120)
    bell, answers = started_at + timedelta(minutes=MINUTES), learner.sit(questions, started_at)
    ends_at = min(answers[-1].at + timedelta(minutes=2), bell)
    answers = [each for each in answers if each.at < ends_at]
    times = {"started_at": started_at, "ends_at": ends_at, "last_seen_at": ends_at}
    sitting = exam.sittings.create(
        user=user,
        handed_in=ends_at < bell,
        needs_collecting=False,
        announced=True,
        language="en",
        **times,
    )
    slugs = {each.question.pk: each.question.slug for each in questions}
    events = [
        (started_at, Kind.STARTED, "", MINUTES),
        *((each.at, Kind.SAVED, slugs[each.sample.question_id], 0) for each in answers),
        *([(ends_at, Kind.HANDED_IN, "", 0)] if sitting.handed_in else []),
        (ends_at, Kind.COLLECTED, "", len(answers)),
    ]
    SittingEvent.objects.bulk_create(
        SittingEvent(sitting=sitting, at=at, kind=kind, question=slug, number=number)
        for at, kind, slug, number in events
    )
    return sitting, answers
