from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..submissions.models import Submission


class Token(models.Model):
    """A personal API token, with which a program acts as its user.

    Only the secret's hash is stored.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(_("What it is for"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


def revoke_tokens(user: User, **_signal: object) -> None:
    """Runs on a password change, as whoever knew the old one may have created a token."""
    user.tokens.all().delete()


class Receipt(models.Model):
    """A used idempotency key, with a hash of its request and the submission that it created."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    submission = models.ForeignKey(Submission, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return f"receipt {self.pk}"
