from django.db import models
from django.utils import timezone


class Mail(models.Model):
    """A message that has yet to be sent. It is deleted once the mail server has taken it."""

    to = models.EmailField()
    subject = models.CharField(max_length=200)
    body = models.TextField(help_text="Emptied when sending is given up, since it may hold a link.")
    unsubscribe_url = models.TextField(blank=True, help_text="Set for a notice.")
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, db_index=True, help_text="Null once it is given up."
    )
    tries = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"mail {self.pk}"
