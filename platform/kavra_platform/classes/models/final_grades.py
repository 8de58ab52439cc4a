"""What a final grade needs besides the assignments."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from ...fields import ExactJSONField
from .roster import Class, Enrolment


class Credit(models.TextChoices):
    REGULAR = "regular", _("Counts")
    EXTRA = "extra", _("Extra credit")
    NONE = "none", _("Does not count")


class Category(models.Model):
    """A weighted part of the final grade, such as homework."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="categories")
    name = models.CharField(_("Category"), max_length=64)
    weight = models.FloatField(
        _("Weight, in percent"), validators=[MinValueValidator(0), MaxValueValidator(100)]
    )
    drop_lowest = models.PositiveSmallIntegerField(
        _("Drop the lowest"), default=0, validators=[MaxValueValidator(100)]
    )
    is_extra = models.BooleanField(_("Extra credit"), default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Graded(models.Model):
    """The fields that place an assignment or a column in the final grade."""

    category = models.ForeignKey(
        Category,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("Category"),
        help_text="If null, it counts in the first category that is not extra credit.",
    )
    credit = models.CharField(
        _("In the final grade"),
        max_length=8,
        choices=Credit,
        default="regular",
        db_default="regular",
    )

    class Meta:
        abstract = True


class Column(Graded):
    """A column of the gradebook for work that was done elsewhere."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="columns")
    name = models.CharField(_("Name of the column"), max_length=100)
    points = models.FloatField(
        _("Out of"), default=100, validators=[MinValueValidator(0.01), MaxValueValidator(10_000)]
    )
    released = models.BooleanField(_("Learners see their scores"), default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class ColumnScore(models.Model):
    column = models.ForeignKey(Column, models.CASCADE, related_name="scores")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="column_scores")
    points = models.FloatField(null=True, help_text="Null if the learner is excused.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["column", "enrolment"], name="one_score_a_column")
        ]

    def __str__(self) -> str:
        return f"column score {self.pk}"


class FrozenRow(models.Model):
    """A learner's row of the gradebook, as it was when the term was closed."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="frozen_row")
    grades = ExactJSONField(help_text="By assignment, each question with its points and mark.")
    percent = models.FloatField(null=True)
    letter = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return f"frozen row {self.pk}"
