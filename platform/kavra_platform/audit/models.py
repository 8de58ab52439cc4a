from collections.abc import Mapping

from django.conf import settings
from django.db import models
from django.utils.formats import number_format

from ..classes.models import Assignment, Class, Enrolment
from ..courses.models import Reveal
from ..fields import ExactJSONField
from .actions import action_choices

CHOICES = {"reveal": dict(Reveal.choices), "scoring": dict(Assignment.Scoring.choices)}


def _worded(name: str, value: str | float) -> str | float:
    """Formats a stored value for the reader. A setting's code becomes its label."""
    if name == "percent":
        return number_format(value)
    label = CHOICES.get(name, {}).get(str(value))
    return f"“{label}”" if label else value


class Entry(models.Model):
    """One action in the audit log. People are foreign keys, so erasing one leaves no name."""

    at = models.DateTimeField(auto_now_add=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    klass = models.ForeignKey(Class, models.SET_NULL, null=True, related_name="audit_entries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    enrolment = models.ForeignKey(Enrolment, models.SET_NULL, null=True, related_name="+")
    action = models.TextField(choices=action_choices)
    values = ExactJSONField()
    reason = models.CharField(max_length=500, blank=True)
    by_erased = models.BooleanField(
        default=False,
        help_text="The actor was erased. Otherwise a null `by` means the command line.",
    )
    about_erased = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.sentence({})

    def sentence(self, titles: Mapping[tuple[str, str], str]) -> str:
        """`titles` replace ids. They are given by a value's name and the id."""
        values = {
            name: titles.get((name, str(value))) or _worded(name, value)
            for name, value in dict(self.values).items()
        }
        return self.get_action_display() % values
