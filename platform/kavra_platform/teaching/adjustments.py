"""Scores that staff set by hand for one learner, and excusals."""

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, ClassOverride, Enrolment, Excusal
from ..courses.models import Question
from ..notifications.grade_changes import Cause, notifying


def _learner(enrolment: Enrolment) -> list[int]:
    return [enrolment.user_id] if enrolment.user_id else []


def set_override(
    enrolment: Enrolment, by: User, question: Question, percent: float, reason: str
) -> None:
    with notifying(enrolment.klass, Cause.BY_HAND, learners=_learner(enrolment), reason=reason):
        values = {"score": percent / 100, "reason": reason}
        ClassOverride.objects.update_or_create(values, enrolment=enrolment, question=question)
        logged = {"question": question.slug, "percent": f"{percent:g}"}
        record(by, Action.SCORE_SET, klass=None, about=enrolment, reason=reason, **logged)


def remove_override(override: ClassOverride, by: User) -> None:
    enrolment = override.enrolment
    with notifying(enrolment.klass, Cause.BY_HAND_REMOVED, learners=_learner(enrolment)):
        record(by, Action.SCORE_REMOVED, about=enrolment, question=override.question.slug)
        override.delete()


def excuse(enrolment: Enrolment, by: User, assignment: Assignment, reason: str) -> None:
    with notifying(enrolment.klass, Cause.EXCUSED, learners=_learner(enrolment), reason=reason):
        Excusal.objects.update_or_create(
            {"reason": reason}, enrolment=enrolment, assignment=assignment
        )
        record(by, Action.EXCUSED, about=enrolment, reason=reason, lesson=assignment.lesson.slug)


def withdraw_excusal(excusal: Excusal, by: User) -> None:
    enrolment = excusal.enrolment
    with notifying(enrolment.klass, Cause.NOT_EXCUSED, learners=_learner(enrolment)):
        record(by, Action.EXCUSAL_WITHDRAWN, about=enrolment, lesson=excusal.assignment.lesson.slug)
        excusal.delete()
