from django.conf import settings
from django.db import models
from django.utils import timezone

from ..courses.models import Lesson, Question, QuestionVersion
from ..fields import ExactJSONField


class DraftVersion(models.Model):
    """The contents of a question's form at one moment, in one browser tab."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    typed = ExactJSONField(help_text="The form's fields: each name with its values.")
    writer = models.CharField(
        max_length=32, default="", help_text="Identifies the browser tab that wrote this version."
    )
    edit = models.PositiveIntegerField(default=0, help_text="The number of this edit in that tab.")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def stamp(self) -> str:
        """Identifies this version, so that a tab can say which one it started from."""
        return f"{self.writer}:{self.edit}"


class Draft(DraftVersion):
    """The current draft, which the page opens with."""

    since = models.DateTimeField(
        default=timezone.now, help_text="When a version was last copied to the history."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "question"], name="one_draft")]

    def __str__(self) -> str:
        return f"draft {self.pk}"


class EarlierDraft(DraftVersion):
    """A version that the learner can restore."""

    conflicting = models.BooleanField(
        default=False, help_text="Conflicts with the draft, and the learner has not chosen yet."
    )

    class Meta:
        indexes = [models.Index(fields=["learner", "question"], name="earlier_drafts")]

    def __str__(self) -> str:
        return f"earlier draft {self.pk}"


class HintUse(models.Model):
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    question = models.ForeignKey(Question, models.PROTECT)
    number = models.PositiveSmallIntegerField(help_text="Counts from 1.")
    opened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "question", "number"], name="opened_once")
        ]

    def __str__(self) -> str:
        return f"hint {self.number}"


class Visit(models.Model):
    """The step that a learner last saw in a lesson."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    lesson = models.ForeignKey(Lesson, models.PROTECT)
    stage = models.PositiveSmallIntegerField(help_text="Counts from 1.")
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "lesson"], name="one_visit")]

    def __str__(self) -> str:
        return f"visit {self.pk}"


class Sample(models.Model):
    """The cached output of an exercise's solution on its visible inputs."""

    version = models.OneToOneField(QuestionVersion, models.CASCADE, primary_key=True)
    result = ExactJSONField(null=True, help_text="Null while it waits for a sandbox.")

    def __str__(self) -> str:
        return f"sample {self.pk}"


class ScratchRun(models.Model):
    """A run of an example, or with `version` of that question's playground. It is never graded."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    version = models.ForeignKey(QuestionVersion, models.CASCADE, null=True, related_name="+")
    given = ExactJSONField(help_text="The example's program, or the playground's inputs.")
    library = ExactJSONField(null=True, help_text="As on a submission.")
    result = ExactJSONField(null=True, help_text="Null while it waits for a sandbox.")

    def __str__(self) -> str:
        return f"scratch run {self.pk}"
