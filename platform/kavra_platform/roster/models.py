from django.conf import settings
from django.db import models

from ..classes.models import Class, Enrolment, Section


class Link(models.Model):
    """Only the hash of its secret is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True


class Invitation(Link):
    """A place may have several, so that a new one never spoils one that is on its way."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="invitations")
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Empty only for a link from a release that did not note its maker.",
    )

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Reset(Link):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    password_mark = models.CharField(max_length=64, help_text="Changes when the password does.")

    def __str__(self) -> str:
        return f"reset {self.pk}"


class JoinRequest(models.Model):
    """Someone used the code of a class that has a roster. It gives them no access."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DECLINED = "declined"
        # As a learner who is not on the list. One who gets a listed place needs no request.
        APPROVED = "approved"

    klass = models.ForeignKey(Class, models.CASCADE, related_name="join_requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    number = models.CharField(max_length=64, blank=True, help_text="As they typed it.")
    section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["klass", "user"], name="one_join_request_each")
        ]

    def __str__(self) -> str:
        return f"join request {self.pk}"
