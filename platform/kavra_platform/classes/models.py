"""Classes and their assignments. `class` is a Python keyword, so variables are named `klass`."""

import secrets
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ..courses.models import Course, Lesson, Question, Reveal
from ..fields import ExactJSONField

# Without characters that look alike on a board, such as O and 0.
JOIN_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MAX_EXAM_MINUTES = 7 * 24 * 60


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
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class_overview", args=[self.slug])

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
    time_factor = models.FloatField(
        default=1, db_default=1, help_text="Each exam's duration is multiplied by this."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number", "name", "pk"]
        constraints = [models.UniqueConstraint(fields=["klass", "user"], name="one_place_each")]

    def __str__(self) -> str:
        return self.name


class CurrentAssignments(models.Manager["Assignment"]):
    def get_queryset(self) -> models.QuerySet["Assignment"]:
        return super().get_queryset().filter(removed=False)


class Assignment(models.Model):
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

    def assigned_points(self) -> dict[int, float]:
        """Returns the points that this assignment counts, by question id and in order."""
        return {each.question_id: each.points for each in self.questions.all()}

    def points_in_lesson(self) -> dict[int, float]:
        """Returns the points that the lesson has now, by question id and in order.

        A draft or archived lesson has none.
        """
        asked = Question.live.filter(lesson=self.lesson_id, draft=False).order_by("position")
        return dict(asked.values_list("pk", "current__points"))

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
                points=points,
                position=position,
                batch=batches.get(pk, new_batch),
            )
            for position, (pk, points) in enumerate(asked)
        )


class AssignmentQuestion(models.Model):
    """A question and its points in an assignment. Editing the lesson does not change this row."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="questions")
    question = models.ForeignKey(Question, models.PROTECT, related_name="assigned")
    points = models.FloatField()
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


class Sitting(models.Model):
    """One learner's time in one exam."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="sittings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sittings")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="Handing in, adding time and reopening move it.")
    handed_in = models.BooleanField(default=False)
    last_seen_at = models.DateTimeField()
    language = models.CharField(max_length=8, help_text="In which the answers were last typed.")
    needs_collecting = models.BooleanField(
        default=True, help_text="The saved answers have yet to be queued for grading."
    )
    collected = ExactJSONField(
        null=True, help_text="The ids of the submissions that were made from the saved answers."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "user"], name="sat_once")]
        indexes = [
            models.Index(
                fields=["ends_at"], condition=models.Q(needs_collecting=True), name="uncollected"
            )
        ]

    def __str__(self) -> str:
        return f"sitting {self.pk}"

    @property
    def seconds_left(self) -> float:
        return 0 if self.handed_in else max((self.ends_at - timezone.now()).total_seconds(), 0)


class SittingEvent(models.Model):
    """One line in a sitting's log."""

    class Kind(models.TextChoices):
        STARTED = "started", _("Started, with %(number)s minutes")
        OPENED = "opened", _("Opened the exam page again")
        SAVED = "saved", _("Saved an answer to “%(question)s”")
        SUBMITTED = "submitted", _("Submitted an answer to “%(question)s”")
        BACK = "back", _("Came back after %(number)s seconds without contact")
        TIME_ADDED = "time_added", _("Got %(number)s more minutes")
        HANDED_IN = "handed_in", _("Handed in")
        REOPENED = "reopened", _("The sitting was reopened for %(number)s minutes")
        TOO_LATE = (
            "too_late",
            _("An answer to “%(question)s” came after the end, and does not count"),
        )
        UNREADABLE = "unreadable", _("The saved answer to “%(question)s” cannot be graded")
        COLLECTED = "collected", _("Saved answers sent for grading: %(number)s")

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="events")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=16, choices=Kind)
    question = models.SlugField(max_length=64, blank=True, db_index=False)
    number = models.IntegerField(default=0)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return self.get_kind_display() % {"question": self.question, "number": self.number}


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
