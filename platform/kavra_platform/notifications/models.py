from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from ..classes.models import Class
from ..courses.templatetags.lessons import translated
from ..fields import ExactJSONField
from ..scoring.changes import Points
from ..scoring.templatetags.grades import in_percent, score, state_label


class Cause(models.TextChoices):
    """Why a grade changed. An id is stored, so it never changes."""

    RULES = "rules", _("The assignment's dates or rules were changed.")
    EXTENSION = "extension", _("An extension was given or withdrawn.")
    LESSON = "lesson", _("The lesson's questions or points were changed.")
    SECTION = "section", _("You were moved to another section.")
    REGRADE = "regrade", _("A question was graded again.")
    VOID = "void", _("A question no longer counts for anyone.")
    UNDO = "undo", _("A regrade was taken back.")
    BY_HAND = "by_hand", _("A score was set by hand.")
    BY_HAND_REMOVED = "by_hand_removed", _("A score that was set by hand was removed.")
    RELEASE = "release", _("The marks were released.")
    HIDDEN = "hidden", _("The marks were hidden again.")
    MARK = "mark", _("Your answer was marked.")
    RUBRIC = "rubric", _("The rubric was changed.")
    EXCUSED = "excused", _("You were excused.")
    NOT_EXCUSED = "not_excused", _("You are no longer excused.")
    COLUMN = "column", _("Staff entered or changed the scores.")
    SCHEME = "scheme", _("The weights or the letter grades were changed.")
    TERM_CLOSED = "term_closed", _("The term was closed.")
    TERM_REOPENED = "term_reopened", _("The term was reopened.")


def _final(percent: float | None, letter: str, is_waiting: bool) -> str:
    return state_label("waiting") if is_waiting else f"{in_percent(percent)} {letter}".strip()


class Notification(models.Model):
    """Its words are made when it is read, in the reader's language."""

    class Kind(models.TextChoices):
        GRADE = "grade", _("Your grade for “%(title)s” changed from %(before)s to %(after)s")
        FINAL = "final", _("Your final grade changed from %(before)s to %(after)s")
        SCORES = "scores", _("The scores of “%(title)s” are out")
        COMMENT = "comment", _("There is a new comment on your answer in “%(title)s”")
        REPLY = "reply", _("Staff have replied to you about “%(title)s”")
        ANNOUNCEMENT = "announcement", _("Announcement: %(title)s")
        REMINDER = "reminder", _("You have not submitted anything for “%(title)s” yet")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications")
    klass = models.ForeignKey(Class, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16)
    values = ExactJSONField(help_text="What fills the placeholders of the kind's words.")
    cause = models.CharField(max_length=16, blank=True)
    text = models.TextField(blank=True, help_text="What staff wrote.")
    path = models.CharField(max_length=300)
    created_at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["user"], condition=models.Q(is_read=False), name="unread")]

    def __str__(self) -> str:
        words = {"title": translated(self.values.get("title", ""))}
        for side in self.values.keys() & {"before", "after"}:
            stored = self.values[side]
            words[side] = score(Points(*stored)) if self.kind == "grade" else _final(*stored)
        return self.Kind(self.kind).label % words

    @property
    def why(self) -> str:
        return str(Cause(self.cause).label) if self.cause else ""
