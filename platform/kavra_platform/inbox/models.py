from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kavra_grader.question import QuestionSpec

from ..classes.models import Class
from ..courses.models import Question, QuestionVersion
from ..fields import ExactJSONField
from ..submissions.models import Submission


class Thread(models.Model):
    """A conversation between one learner and a class's staff, about one question."""

    class Kind(models.TextChoices):
        QUESTION = "question", _("Question")
        SECOND_LOOK = "second_look", _("Second look")

    klass = models.ForeignKey(Class, models.CASCADE, related_name="threads")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="threads")
    kind = models.CharField(max_length=16, choices=Kind)
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    version = models.ForeignKey(QuestionVersion, models.PROTECT, related_name="+")
    variant = models.CharField(max_length=64, blank=True)
    answer = ExactJSONField(null=True, help_text="What the learner had written when they asked.")
    line = models.PositiveIntegerField(null=True)
    submission = models.ForeignKey(
        Submission, models.SET_NULL, null=True, related_name="+", help_text="For its verdict."
    )
    is_open = models.BooleanField(default=True, help_text="It is the staff's turn.")
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"thread {self.pk}"

    @property
    def spec(self) -> QuestionSpec[Any]:
        return self.version.spec_for(self.variant) or self.version.spec


class Post(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    from_staff = models.BooleanField()
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"post {self.pk}"


class Announcement(models.Model):
    klass = models.ForeignKey(Class, models.CASCADE, related_name="announcements")
    title = models.CharField(_("Title"), max_length=150)
    text = models.TextField(_("Text"))
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title
