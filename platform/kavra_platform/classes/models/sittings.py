"""Learners' time in exams."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ...fields import ExactJSONField
from .assignments import Assignment


class Sitting(models.Model):
    """One learner's time in one exam."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="sittings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sittings")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="Handing in, adding time and reopening move it.")
    handed_in = models.BooleanField(default=False)
    last_seen_at = models.DateTimeField()
    language = models.CharField(max_length=8, help_text="In which the answers were last typed.")
    needs_collecting = models.BooleanField(
        default=True, help_text="The saved answers have yet to be queued for grading."
    )
    collected = ExactJSONField(
        null=True, help_text="The ids of the submissions that were made from the saved answers."
    )
    announced = models.BooleanField(
        default=False, db_default=False, help_text="The learner was told that the scores are out."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "user"], name="sat_once")]
        indexes = [
            models.Index(
                fields=["ends_at"], condition=models.Q(needs_collecting=True), name="uncollected"
            )
        ]

    def __str__(self) -> str:
        return f"sitting {self.pk}"

    @property
    def seconds_left(self) -> float:
        return 0 if self.handed_in else max((self.ends_at - timezone.now()).total_seconds(), 0)


class SittingEvent(models.Model):
    """One line in a sitting's log."""

    class Kind(models.TextChoices):
        STARTED = "started", _("Started, with %(number)s minutes")
        OPENED = "opened", _("Opened the exam page again")
        SAVED = "saved", _("Saved an answer to “%(question)s”")
        SUBMITTED = "submitted", _("Submitted an answer to “%(question)s”")
        BACK = "back", _("Came back after %(number)s seconds without contact")
        TIME_ADDED = "time_added", _("Got %(number)s more minutes")
        HANDED_IN = "handed_in", _("Handed in")
        REOPENED = "reopened", _("The sitting was reopened for %(number)s minutes")
        TOO_LATE = (
            "too_late",
            _("An answer to “%(question)s” came after the end, and does not count"),
        )
        UNREADABLE = "unreadable", _("The saved answer to “%(question)s” cannot be graded")
        COLLECTED = "collected", _("Saved answers sent for grading: %(number)s")

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="events")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=16, choices=Kind)
    question = models.SlugField(max_length=64, blank=True, db_index=False)
    number = models.IntegerField(default=0)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return self.get_kind_display() % {"question": self.question, "number": self.number}
