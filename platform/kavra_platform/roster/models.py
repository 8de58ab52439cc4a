from django.conf import settings
from django.db import models

from ..classes.models import Class, Enrolment, Section


class Link(models.Model):
    """A link with a secret token that expires. Only the token's hash is stored."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True


class Invitation(Link):
    """A link to claim an enrolment.

    There may be several, so a new one never cancels one already sent.
    """

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="invitations")
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Empty only for a link from a release that did not note its maker.",
    )
    mailed = models.BooleanField(
        default=False, db_default=False, help_text="It went only to the roster's address."
    )

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Reset(Link):
    """A link to choose a new password."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    password_mark = models.CharField(max_length=64, help_text="Changes when the password does.")

    def __str__(self) -> str:
        return f"reset {self.pk}"


class JoinRequest(models.Model):
    """Someone used the join code of a class that has a roster.

    They have no access until approved.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        DECLINED = "declined"
        # Approved as an unlisted learner. Giving someone a listed enrolment deletes their request.
        APPROVED = "approved"

    klass = models.ForeignKey(Class, models.CASCADE, related_name="join_requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    number = models.CharField(
        max_length=64, blank=True, help_text="The student number, as the applicant typed it."
    )
    section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["klass", "user"], name="one_join_request_each")
        ]

    def __str__(self) -> str:
        return f"join request {self.pk}"
