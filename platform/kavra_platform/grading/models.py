from django.conf import settings
from django.db import models


class Ticket(models.Model):
    """A task that waits or runs. It is deleted in the transaction that stores its outcome."""

    kind = models.CharField(max_length=16)
    subject = models.BigIntegerField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    background = models.BooleanField(default=False, help_text="Waits behind all live work.")
    turn = models.PositiveSmallIntegerField(
        default=0, help_text="The priority: a lower turn runs first. See priority.py."
    )
    runs_long = models.BooleanField(default=False, help_text="The task exceeded the short timeout.")
    lease = models.UUIDField(null=True, help_text="Set while a slot works on it.")
    due_at = models.DateTimeField(help_text="When the lease ends, or else when it may be claimed.")
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(lease__isnull=False), name="one_slot_each"
            )
        ]
        indexes = [models.Index(fields=["background", "turn", "id"], name="queue_order")]

    def __str__(self) -> str:
        return f"ticket {self.pk}"


class Heartbeat(models.Model):
    """Says that a slot is alive, and that its sandbox worked when it was last tested."""

    slot = models.UUIDField(primary_key=True)
    host = models.CharField(max_length=255)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"slot on {self.host}"


class WantedLibraries(models.Model):
    """Says when a lesson that offers this set of libraries was opened. It is safe to delete."""

    names = models.CharField(max_length=200, primary_key=True)
    wanted_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.names


class Reference(models.Model):
    """Caches what a question's solution and known mistakes give. It is safe to delete."""

    key = models.CharField(max_length=64, primary_key=True)
    data = models.TextField()

    def __str__(self) -> str:
        return self.key
