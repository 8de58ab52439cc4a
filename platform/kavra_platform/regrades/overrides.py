"""A score that a course's owner sets by hand. It holds in every class, and outlives regrades."""

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class
from ..courses.models import Question
from ..submissions.models import Override


class OverrideForm(forms.Form):
    email = forms.EmailField(label=_("The learner’s email"))
    percent = forms.IntegerField(label=_("Score, in percent"), min_value=0, max_value=100)
    reason = forms.CharField(label=_("Reason"), max_length=500)

    def clean_email(self) -> User:
        if not (learner := User.objects.filter(email=self.cleaned_data["email"].lower()).first()):
            raise forms.ValidationError(_("Nobody has signed up with this address."))
        return learner


def _classes(learner: User, question: Question) -> list[Class | None]:
    """Each class whose gradebook the score reaches has it in its own audit log."""
    return [*Class.objects.filter(course=question.course_id, enrolments__user=learner)] or [None]


@transaction.atomic
def set_override(question: Question, form: OverrideForm, by: User) -> None:
    data = form.cleaned_data
    fields = {"score": data["percent"] / 100, "reason": data["reason"], "set_by": by}
    Override.objects.update_or_create(learner=data["email"], question=question, defaults=fields)
    action = Action.SCORE_SET
    values = {"question": question.slug, "percent": f"{data['percent']:g}"}
    for klass in _classes(data["email"], question):
        record(by, action, about=data["email"], reason=data["reason"], klass=klass, **values)


@transaction.atomic
def remove_override(override: Override, by: User) -> None:
    action = Action.SCORE_REMOVED
    for klass in _classes(override.learner, override.question):
        record(by, action, about=override.learner, klass=klass, question=override.question.slug)
    override.delete()
