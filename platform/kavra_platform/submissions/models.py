from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from kavra_grader import result as grader
from kavra_grader.question import QuestionSpec
from kavra_grader.variants.template import KEY_LENGTH

from ..courses.models import Question, QuestionVersion
from ..fields import ExactJSONField
from .behaviour import LENGTH, digest, digest_of_repair

COPIED = ("learner_id", "question_id", "received_at", "as_guest", "attempt_in", "key_shown")


class Submission(models.Model):
    """An answer as it was received. Only the mode `submit` counts towards grades and progress."""

    class Mode(models.TextChoices):
        SUBMIT = "submit"
        RUN = "run"
        REVIEW = "review"

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    question = models.ForeignKey(Question, models.PROTECT)
    version = models.ForeignKey(QuestionVersion, models.PROTECT)
    mode = models.CharField(max_length=8, choices=Mode)
    answer = ExactJSONField()
    language = models.CharField(max_length=8)
    received_at = models.DateTimeField()
    as_guest = models.BooleanField(
        default=False, help_text="A guest's answer counts for progress, but never for a grade."
    )
    library = ExactJSONField(
        null=True,
        help_text="By earlier question: the submission that it ran with, or null for the solution.",
    )
    attempt_in = ExactJSONField(
        null=True,
        help_text="The classes in which it was sent as an attempt, and not as practice. "
        "If null, its time alone decides.",
    )
    key_shown = models.BooleanField(
        default=False, db_default=False, help_text="The learner could read the key at the time."
    )
    variant = models.CharField(
        max_length=KEY_LENGTH, default="", db_default="", help_text="Empty if there are none."
    )
    sitting = models.BigIntegerField(
        null=True, help_text="The id of the exam sitting in which it was given."
    )

    class Meta:
        # A covering index, so that progress and attempt limits never read the answers.
        indexes = [
            models.Index(
                fields=[
                    *("learner", "question", "id", "mode", "as_guest", "received_at"),
                    *("attempt_in", "key_shown"),
                ],
                name="learners_history",
            )
        ]

    def __str__(self) -> str:
        return f"submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def spec(self) -> QuestionSpec[Any]:
        """The question as it was asked."""
        return self.version.spec_for(self.variant) or self.version.spec


class Result(models.Model):
    """The verdict on a submission. The score is null for a Run and for a fault of ours."""

    MAX_REPAIR = 200

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)
    version = models.ForeignKey(
        QuestionVersion, models.PROTECT, help_text="The version that graded the answer."
    )
    verdict = models.CharField(max_length=16)
    score = models.FloatField(null=True)
    mistake = models.CharField(max_length=64, blank=True)
    behaviour = models.CharField(
        max_length=LENGTH,
        blank=True,
        help_text="A hash that is equal for answers that behave alike.",
    )
    details = ExactJSONField(help_text="The rest of the grader's result.")
    repair = models.CharField(
        max_length=MAX_REPAIR,
        blank=True,
        db_default="",
        help_text="The edit that would mend a program. It may quote the solution.",
    )
    graded_at = models.DateTimeField(auto_now_add=True)
    after_fault = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Grading failed through our fault, and a regrade gave this score.",
    )
    # Copied from a submission in the mode `submit`, and otherwise null, so that dashboards and
    # grades read one index in order. With a join, each row costs more as the class grows.
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, db_index=False
    )
    question = models.ForeignKey(
        Question, models.DO_NOTHING, null=True, db_index=False, db_constraint=False
    )
    received_at = models.DateTimeField(null=True)
    as_guest = models.BooleanField(null=True)
    attempt_in = ExactJSONField(null=True)
    key_shown = models.BooleanField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=[
                    *("learner", "question", "submission", "received_at", "as_guest"),
                    *("score", "verdict", "mistake", "behaviour"),
                    *("attempt_in", "key_shown", "after_fault"),
                ],
                name="learners_attempts",
            )
        ]

    def __str__(self) -> str:
        return self.verdict

    @staticmethod
    def columns(
        result: grader.GradeResult, version: QuestionVersion, submission: Submission
    ) -> dict[str, Any]:
        """Returns the column values that store the grader's result."""
        behaviour = digest(
            version, submission.variant, submission.answer, submission.language, result
        )
        return {
            "version_id": version.pk,
            "verdict": result.verdict.value,
            "score": result.score,
            "mistake": result.mistake or "",
            "behaviour": behaviour,
            "details": Result.details_of(result),
        }

    @staticmethod
    def details_of(result: grader.GradeResult) -> dict[str, Any]:
        return result.model_dump(mode="json", exclude={"verdict", "score", "mistake"})

    @property
    def current_repair(self) -> str:
        """The repair, unless a regrade has replaced the result that it was found for."""
        return self.repair if self.behaviour == digest_of_repair(self.repair) else ""

    @classmethod
    def of(cls, submission: Submission, columns: dict[str, Any]) -> "Result":
        """Builds a submission's result without saving it."""
        counts = submission.mode == Submission.Mode.SUBMIT
        copied = {name: getattr(submission, name) for name in COPIED if counts}
        return cls(submission_id=submission.pk, **copied, **columns)

    @classmethod
    def record(cls, submission: Submission, result: grader.GradeResult) -> "Result":
        """Saves the grader's result for a submission."""
        if submission.as_guest:
            # The guest may have signed in while it ran.
            submission.refresh_from_db(fields=["learner"])
        stored = cls.of(submission, cls.columns(result, submission.version, submission))
        stored.save(force_insert=True)
        return stored

    def as_grade_result(self) -> grader.GradeResult:
        own = {"verdict": self.verdict, "score": self.score, "mistake": self.mistake or None}
        return grader.GradeResult.model_validate(self.details | own)


class LearnerVariant(models.Model):
    """The variant of a question that a learner has now."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "question"], name="one_variant_each")
        ]

    def __str__(self) -> str:
        return self.key


class GiveUp(models.Model):
    """A learner asked for a question's solution. Their later answers to it are practice."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "question"], name="given_up_once")
        ]

    def __str__(self) -> str:
        return f"give-up {self.pk}"


class Override(models.Model):
    """A score that a course's owner set by hand. It replaces the learner's own, even after a
    regrade.
    """

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    question = models.ForeignKey(Question, models.PROTECT)
    score = models.FloatField()
    reason = models.CharField(max_length=500)
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    set_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "question"], name="one_override_each")
        ]

    def __str__(self) -> str:
        return f"override {self.pk}"
