from django.conf import settings
from django.db import models

from ..submissions.models import Submission


class Ticket(models.Model):
    """A submission's place in the queue. The transaction that stores the result deletes it."""

    class Priority(models.IntegerChoices):
        LIVE = 0
        REGRADE = 1

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.LIVE)
    lease = models.UUIDField(null=True, help_text="Set while a slot grades it.")
    due_at = models.DateTimeField(help_text="When the lease ends, or else when it may be claimed.")
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["learner"], condition=models.Q(lease__isnull=False), name="one_slot_each"
            )
        ]
        indexes = [models.Index(fields=["priority", "submission"], name="queue_order")]

    def __str__(self) -> str:
        return f"ticket {self.pk}"


class Heartbeat(models.Model):
    """A slot whose sandbox worked when it was last tried."""

    slot = models.UUIDField(primary_key=True)
    host = models.CharField(max_length=255)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"slot on {self.host}"


class Reference(models.Model):
    """What a solution and its known mistakes give. It can always be worked out again."""

    key = models.CharField(max_length=64, primary_key=True)
    data = models.TextField()

    def __str__(self) -> str:
        return self.key
