from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ..courses.models import Question, QuestionVersion
from ..fields import ExactJSONField
from ..submissions.models import Submission


def _user_field() -> models.ForeignKey:  # type: ignore[type-arg]
    return models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Null for the command line.",
    )


class Regrade(models.Model):
    """A regrade or voiding of one question, from preview to undo. These rows are also the log."""

    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        READY = "ready", _("Not applied")
        APPLIED = "applied", _("Applied")
        UNDONE = "undone", _("Undone")
        FAILED = "failed", _("Broke off")

    question = models.ForeignKey(Question, models.PROTECT, related_name="regrades")
    version = models.ForeignKey(QuestionVersion, models.PROTECT)
    voids = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.RUNNING)
    never_lower = models.BooleanField(default=False)
    started_by = _user_field()
    started_at = models.DateTimeField(auto_now_add=True)
    applied_by = _user_field()
    applied_at = models.DateTimeField(null=True)
    undone_by = _user_field()
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"regrade {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("regrade", args=[self.pk])


class Entry(models.Model):
    """One answer in a regrade. If it is `graded` and `new` is null, it keeps its grade."""

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="entries")
    submission = models.ForeignKey(Submission, models.CASCADE)
    graded = models.BooleanField(default=False)
    old_score = models.FloatField(null=True)
    new_score = models.FloatField(null=True)
    new = ExactJSONField(null=True, help_text="The columns of the submission's new result.")
    old = ExactJSONField(
        null=True, help_text="The columns that applying replaced, kept for an undo."
    )

    def __str__(self) -> str:
        return f"entry {self.pk}"
