from django.conf import settings
from django.db import models

from ..classes.models import Assignment
from ..courses.models import Question
from ..fields import ExactJSONField
from ..submissions.models import Submission

MAX_COMMENT_LENGTH = 5000


class Rubric(models.Model):
    """A class's own copy of a question's rubric, made at its first mark or edit."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="rubrics")
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    items = ExactJSONField(help_text="Each has an id, a text and points, and may be `edited`.")
    original = ExactJSONField(help_text="The author's items that it was copied from.")
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "question"], name="one_rubric_each")
        ]

    def __str__(self) -> str:
        return f"rubric {self.pk}"

    @property
    def out_of(self) -> float:
        """The points for a full mark. Editing an item leaves it alone, and so the other marks."""
        return round(float(sum(max(item["points"], 0) for item in self.original)), 9)

    def score_of(self, ticked: list[str]) -> float:
        """Returns a score from 0 to 1."""
        points: float = sum(item["points"] for item in self.items if item["id"] in ticked)
        return round(min(max(points / self.out_of, 0), 1), 12)


class RubricMark(models.Model):
    """The items that staff ticked for one learner. It counts only while that answer does."""

    rubric = models.ForeignKey(Rubric, models.CASCADE, related_name="marks")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    submission = models.ForeignKey(Submission, models.SET_NULL, null=True, related_name="marks")
    ticked = ExactJSONField()
    score = models.FloatField(help_text="What the rubric gives for the ticks, from 0 to 1.")
    revision = models.PositiveIntegerField(default=0)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rubric", "learner"], name="one_mark_each")]

    def __str__(self) -> str:
        return f"rubric mark {self.pk}"


class Comment(models.Model):
    """What staff wrote about an answer, or about one of its lines."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="comments")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="comments")
    line = models.PositiveIntegerField(null=True)
    text = models.TextField()
    released = models.BooleanField(default=False, help_text="The learner was told of it.")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["assignment"], condition=models.Q(released=False), name="held")
        ]

    def __str__(self) -> str:
        return f"comment {self.pk}"


class Claim(models.Model):
    """The answer that a member of staff has open, which others are not sent to."""

    marker = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"claim {self.pk}"
