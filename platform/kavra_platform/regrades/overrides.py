"""Scores that a course's owner sets by hand. They apply in every class and survive regrades.

A score that staff set in their own class only is a `ClassOverride`.
"""

from django.db import transaction

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class
from ..courses.models import Question
from ..notifications.grade_changes import Cause, notifying_about_question
from ..submissions.models import Override
from .forms import OverrideForm


def _affected_classes(learner: User, question: Question) -> list[Class | None]:
    """Returns the classes whose audit logs record the change, or [None] if there are none."""
    return [*Class.objects.filter(course=question.course_id, enrolments__user=learner)] or [None]


@transaction.atomic
def set_override(question: Question, form: OverrideForm, by: User) -> None:
    data = form.cleaned_data
    fields = {"score": data["percent"] / 100, "reason": data["reason"], "set_by": by}
    whose, reason = [data["email"].pk], data["reason"]
    with notifying_about_question(question, Cause.BY_HAND, learners=whose, reason=reason):
        Override.objects.update_or_create(learner=data["email"], question=question, defaults=fields)
    action = Action.SCORE_SET
    values = {"question": question.slug, "percent": f"{data['percent']:g}"}
    for klass in _affected_classes(data["email"], question):
        record(by, action, about=data["email"], reason=data["reason"], klass=klass, **values)


@transaction.atomic
def remove_override(override: Override, by: User) -> None:
    action = Action.SCORE_REMOVED
    for klass in _affected_classes(override.learner, override.question):
        record(by, action, about=override.learner, klass=klass, question=override.question.slug)
    whose = [override.learner_id]
    with notifying_about_question(override.question, Cause.BY_HAND_REMOVED, learners=whose):
        override.delete()
