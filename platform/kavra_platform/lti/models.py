from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ..classes.models import Assignment, Class, Enrolment
from ..fields import ExactJSONField

MAX_URL = 2000


class Key(models.Model):
    """A key pair that Kavra signs with. The newest one is in use."""

    private_pem = models.TextField()
    public_pem = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"key {self.pk}"


class Platform(models.Model):
    """An LMS that an admin registered. It has no client id until the LMS has given one."""

    name = models.CharField(_("Name of the LMS"), max_length=100)
    origins = models.TextField(_("Addresses of the LMS"), max_length=MAX_URL)
    may_start_classes = models.BooleanField(_("Its teachers may start classes"), default=True)
    issuer = models.CharField(_("Issuer (platform ID)"), max_length=255, blank=True)
    client_id = models.CharField(_("Client ID"), max_length=255, blank=True)
    deployments = models.TextField(_("Deployment IDs"), max_length=20_000, blank=True)
    auth_url = models.URLField(_("Authentication request URL"), max_length=MAX_URL, blank=True)
    token_url = models.URLField(_("Access token URL"), max_length=MAX_URL, blank=True)
    jwks_url = models.URLField(_("Public keyset URL"), max_length=MAX_URL, blank=True)
    audience = models.CharField(_("Audience of token requests"), max_length=255, blank=True)
    link_digest = models.CharField(max_length=64, blank=True, help_text="For dynamic registration.")
    link_expires_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0, help_text="Requests that failed in a row.")
    # Also set while one slot is calling the LMS.
    paused_until = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id"],
                condition=~models.Q(client_id=""),
                name="registered_once",
                violation_error_message=_("This issuer and client ID are registered already."),
            )
        ]

    def __str__(self) -> str:
        return self.name


class Identity(models.Model):
    """A person in an LMS, and the account that their launches sign in to."""

    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lms_identities"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_each"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_an_issuer"),
        ]

    def __str__(self) -> str:
        return f"identity {self.pk}"


class Launch(models.Model):
    """A verified launch. The row outlives its use, so that a replay is known."""

    nonce = models.CharField(max_length=64, unique=True)
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    claims = ExactJSONField(null=True, help_text="Null once the launch is finished.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    frame = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The hash of its frame's secret."
    )
    response = ExactJSONField(null=True, help_text="The deep linking response, for that frame.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"launch {self.pk}"


class LinkedCourse(models.Model):
    """A course in an LMS, which LTI calls a context, and its class in Kavra."""

    klass = models.OneToOneField(Class, models.CASCADE, related_name="lms_course")
    platform = models.ForeignKey(Platform, models.PROTECT, related_name="courses")
    deployment_id = models.CharField(max_length=255)
    context_id = models.CharField(max_length=255)
    title = models.CharField(max_length=150, blank=True)
    language = models.CharField(
        max_length=8, default="en", help_text="Its teacher's, for columns and error messages."
    )
    members_url = models.TextField(blank=True)
    line_items_url = models.TextField(blank=True)
    scopes = models.TextField(blank=True)
    compare_at = models.DateTimeField(
        default=timezone.now, help_text="When the clock alone may next change a grade."
    )
    leased_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id"], name="linked_once"
            )
        ]

    def __str__(self) -> str:
        return self.title or self.context_id


class LineItem(models.Model):
    """A column of the LMS's gradebook, which gets an assignment's grades."""

    course = models.ForeignKey(LinkedCourse, models.CASCADE, related_name="line_items")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+")
    url = models.TextField(blank=True, help_text="Empty until the column is found in the LMS.")
    may_create = models.BooleanField(default=False, help_text="A teacher asked for a new column.")
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, help_text="When to look for it next.")
    error = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"line item {self.pk}"


class Score(models.Model):
    """The outbox: the latest grade of one learner for one column, and what became of it."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        REFUSED = "refused", _("Refused")

    line_item = models.ForeignKey(LineItem, models.CASCADE, related_name="scores")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="lms_scores")
    lms_user_id = models.CharField(max_length=255)
    points = models.FloatField(null=True, help_text="Null takes a grade back.")
    out_of = models.FloatField()
    submitted_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=0, help_text="Goes up when the grade changes.")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(default=timezone.now)
    in_doubt = models.BooleanField(default=False, help_text="A try may have arrived unanswered.")
    timestamp = models.DateTimeField(null=True, help_text="That of the last try.")
    sent_submitted_at = models.DateTimeField(null=True)
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["line_item", "enrolment"], name="one_score_each")
        ]
        indexes = [models.Index(fields=["state", "due_at"], name="scores_to_send")]

    def __str__(self) -> str:
        return f"score {self.pk}"


class Change(models.Model):
    """Says that grades may have changed. Without foreign keys, adding one waits for no lock."""

    course = models.BigIntegerField(db_index=True)
    learner = models.BigIntegerField(null=True, help_text="A user's id, or null for everyone.")

    def __str__(self) -> str:
        return f"change {self.pk}"
