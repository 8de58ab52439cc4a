"""A class and its people."""

import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ...courses.models import Course, Lesson, Reveal
from ...fields import ExactJSONField

# Without characters that look alike on a board, such as O and 0.
JOIN_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_join_code() -> str:
    return "".join(secrets.choice(JOIN_CODE_CHARACTERS) for _ in range(10))


class Class(models.Model):
    slug = models.SlugField(max_length=64, unique=True)
    name = models.CharField(_("Name"), max_length=150)
    course = models.ForeignKey(Course, models.PROTECT, related_name="classes")
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    join_code = models.CharField(max_length=16, unique=True, default=new_join_code)
    joinable = models.BooleanField(_("Learners may join with the code"), default=True)
    reveal = models.CharField(_("Show answers"), max_length=8, choices=Reveal, blank=True)
    may_give_up = models.BooleanField(
        _("Learners may give a question up, and see its solution"), default=False, db_default=False
    )
    practice_lessons = models.ManyToManyField(
        Lesson,
        related_name="practising_classes",
        help_text="The private lessons that its learners may open without an assignment.",
    )
    simulated = models.BooleanField(
        default=False, help_text="The demo made this class's learners up."
    )
    letter_scale = ExactJSONField(
        null=True, help_text="Each letter with the lowest percent that earns it, highest first."
    )
    closed_at = models.DateTimeField(null=True, help_text="When the gradebook was frozen.")
    frozen_assignments = ExactJSONField(
        null=True, help_text="The id, title and points of each assignment, as they were frozen."
    )
    archived = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class_overview", args=[self.slug])

    def lock(self) -> None:
        """Locks the class's row until the transaction ends. On SQLite, the transaction does so."""
        Class.objects.select_for_update(no_key=True).filter(pk=self.pk).exists()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def reveal_in_force(self) -> str:
        return self.reveal or self.course.reveal


class Section(models.Model):
    klass = models.ForeignKey(Class, models.CASCADE, related_name="sections")
    name = models.CharField(max_length=64)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["klass", "name"], name="one_section_a_name")]

    def __str__(self) -> str:
        return self.name


class Staff(models.Model):
    class Role(models.TextChoices):
        TEACHER = "teacher", _("Teacher")
        ASSISTANT = "assistant", _("Assistant")

    klass = models.ForeignKey(Class, models.CASCADE, related_name="staff")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="staff_roles")
    role = models.CharField(max_length=16, choices=Role)
    from_lms = models.BooleanField(
        default=False, db_default=False, help_text="A launch gave this role, and may change it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["klass", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return self.role


class Enrolment(models.Model):
    """One learner on a class's roster. It has no user until the invitation is accepted."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="enrolments"
    )
    number = models.CharField(max_length=64, blank=True)
    name = models.CharField(max_length=150)
    email = models.EmailField(blank=True)
    section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="enrolments")
    listed = models.BooleanField(default=False, help_text="Staff entered this number and address.")
    made_account = models.BooleanField(
        default=False, help_text="The user's account was created through this invitation."
    )
    dropped = models.BooleanField(default=False)
    lms_user_id = models.CharField(
        max_length=255, default="", db_default="", help_text="Their id in the class's LMS."
    )
    time_factor = models.FloatField(
        default=1, db_default=1, help_text="Each exam's duration is multiplied by this."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number", "name", "pk"]
        constraints = [models.UniqueConstraint(fields=["klass", "user"], name="one_place_each")]

    def __str__(self) -> str:
        return self.name
