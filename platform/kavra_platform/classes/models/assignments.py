"""Assignments, and the exceptions that staff make to them."""

from typing import Any, ClassVar, NamedTuple

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ...courses.models import Lesson, Question
from .final_grades import Graded
from .roster import Class, Enrolment, Section

MAX_EXAM_MINUTES = 7 * 24 * 60


class Worth(NamedTuple):
    """A question's points, and the share of them that is marked by hand."""

    points: float
    rubric_share: float


class CurrentAssignments(models.Manager["Assignment"]):
    def get_queryset(self) -> models.QuerySet["Assignment"]:
        return super().get_queryset().filter(removed=False)


class Assignment(Graded):
    """A lesson that a class must do, with its dates and rules."""

    class Scoring(models.TextChoices):
        BEST = "best", _("The best attempt")
        LAST = "last", _("The last attempt")

    class Feedback(models.TextChoices):
        SAVED = "saved", _("Only that an answer is saved")
        SHOWN = "shown", _("The shown tests of programs")
        FULL = "full", _("Full verdicts")

    klass = models.ForeignKey(Class, models.CASCADE, related_name="assignments")
    lesson = models.ForeignKey(Lesson, models.PROTECT, related_name="+")
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    due_at = models.DateTimeField(_("Due"), null=True, blank=True)
    late_until = models.DateTimeField(_("Late work is taken until"), null=True, blank=True)
    late_percent = models.PositiveSmallIntegerField(
        _("Credit for late work, in percent"), default=50, validators=[MaxValueValidator(100)]
    )
    attempts = models.PositiveSmallIntegerField(
        _("Attempts at each question"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
    )
    scoring = models.CharField(_("What counts"), max_length=8, choices=Scoring, default="best")
    pointers = models.BooleanField(
        _("Point at the faulty line of a wrong program"), default=True, db_default=True
    )
    draw = models.PositiveSmallIntegerField(
        _("Questions for each learner"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
    )
    # An assignment with a duration is an exam, and the four fields after it are for exams alone.
    duration = models.PositiveSmallIntegerField(
        _("Duration, in minutes"),
        null=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_EXAM_MINUTES)],
    )
    access_code = models.CharField(
        _("Access code"), max_length=32, blank=True, default="", db_default=""
    )
    feedback = models.CharField(
        _("What shows during the exam"),
        max_length=8,
        choices=Feedback,
        default="shown",
        db_default="shown",
    )
    scores_at = models.DateTimeField(_("Release the scores"), null=True, blank=True)
    keys_at = models.DateTimeField(_("Release the keys"), null=True, blank=True)
    marks_released = models.BooleanField(
        default=False, db_default=False, help_text="Learners see what was marked by hand."
    )
    hide_names = models.BooleanField(
        default=False, db_default=False, help_text="Staff mark without seeing whose answer it is."
    )
    removed = models.BooleanField(
        default=False, help_text="A removed assignment is kept, so that it can be restored."
    )

    objects: ClassVar[CurrentAssignments] = CurrentAssignments()
    with_removed: ClassVar[models.Manager["Assignment"]] = models.Manager()

    class Meta:
        ordering = ["lesson__position", "pk"]
        constraints = [models.UniqueConstraint(fields=["klass", "lesson"], name="assigned_once")]

    def __str__(self) -> str:
        return f"assignment {self.pk}"

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        super().save(*args, **kwargs)
        if is_new:
            self.sync_questions()

    def get_absolute_url(self) -> str:
        return reverse("class_assignment", args=[self.klass.slug, self.pk])

    @property
    def is_exam(self) -> bool:
        return self.duration is not None

    def assigned_points(self) -> dict[int, Worth]:
        """Returns the points that this assignment counts, by question id and in order."""
        return {q.question_id: Worth(q.points, q.rubric_share) for q in self.questions.all()}

    def points_in_lesson(self) -> dict[int, Worth]:
        """Returns the points that the lesson has now, by question id and in order.

        A draft or archived lesson has none.
        """
        asked = Question.live.filter(lesson=self.lesson_id, draft=False).order_by("position")
        rows = asked.values_list("pk", "current__points", "current__rubric_share")
        return {pk: Worth(*worth) for pk, *worth in rows}

    def sync_questions(self) -> None:
        """Replaces the assignment's questions and points with those that the lesson has now."""
        asked = list(self.points_in_lesson().items())
        if asked == list(self.assigned_points().items()):
            return
        batches = dict(self.questions.values_list("question", "batch"))
        has_opened = not self.opens_at or self.opens_at <= timezone.now()
        new_batch = max(batches.values(), default=-1) + 1 if has_opened else 0
        self.questions.all().delete()
        AssignmentQuestion.objects.bulk_create(
            AssignmentQuestion(
                assignment=self,
                question_id=pk,
                points=worth.points,
                rubric_share=worth.rubric_share,
                position=position,
                batch=batches.get(pk, new_batch),
            )
            for position, (pk, worth) in enumerate(asked)
        )


class AssignmentQuestion(models.Model):
    """A question and its points in an assignment. Editing the lesson does not change this row."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="questions")
    question = models.ForeignKey(Question, models.PROTECT, related_name="assigned")
    points = models.FloatField()
    rubric_share = models.FloatField(default=0, db_default=0)
    position = models.PositiveIntegerField()
    batch = models.PositiveIntegerField(
        default=0,
        db_default=0,
        help_text="Higher for a question that came after the assignment opened. It is drawn last.",
    )

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "question"], name="counted_once")
        ]

    def __str__(self) -> str:
        return f"assignment question {self.pk}"


class Extension(models.Model):
    """More time or more attempts, for one person or for a section. In an exam, another window."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, null=True, related_name="extensions")
    section = models.ForeignKey(Section, models.CASCADE, null=True, related_name="extensions")
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    due_at = models.DateTimeField(_("Due"), null=True, blank=True)
    extra_attempts = models.PositiveSmallIntegerField(
        _("Extra attempts"), default=0, validators=[MaxValueValidator(1000)]
    )

    def __str__(self) -> str:
        return f"extension {self.pk}"


class Excusal(models.Model):
    """Leaves an assignment out of one learner's total."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="excusals")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="excusals")
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "assignment"], name="excused_once")
        ]

    def __str__(self) -> str:
        return f"excusal {self.pk}"


class ClassOverride(models.Model):
    """A score that staff set by hand, for this class's gradebook alone."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="overrides")
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    score = models.FloatField()
    reason = models.CharField(max_length=500)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "question"], name="one_class_override")
        ]

    def __str__(self) -> str:
        return f"override {self.pk}"
