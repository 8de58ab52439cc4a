"""Saves marks without overwriting a colleague's, and releases them."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, AssignmentQuestion
from ..core.exceptions import Refused
from ..notifications.grade_changes import Cause, notifying
from ..notifications.releases import release_comments
from ..rubrics.models import RubricMark
from ..submissions.models import Submission
from .rubrics import locked_rubric


class MarkedMeanwhile(Exception):
    """Someone else saved another mark after this page was made."""


def save_mark(
    asked: AssignmentQuestion,
    submission: Submission,
    ticked: Collection[str],
    by: User,
    *,
    revision: int,
    rubric_revision: int,
) -> None:
    """The revisions are those that the marker saw. Raises MarkedMeanwhile or Refused."""
    assignment, learner = asked.assignment, submission.learner
    shown_in = [assignment] if assignment.marks_released else []
    with notifying(assignment.klass, Cause.MARK, shown_in, learners=[learner.pk]):
        rubric = locked_rubric(asked)
        if rubric.revision != rubric_revision:
            raise Refused(_("The rubric has just been changed. Check your ticks, and save again."))
        chosen = [item["id"] for item in rubric.items if item["id"] in ticked]
        mark = rubric.marks.filter(learner=learner).first() or RubricMark(
            rubric=rubric, learner=learner
        )
        if (mark.submission_id, mark.ticked) == (submission.pk, chosen):
            return
        if mark.revision != revision:
            raise MarkedMeanwhile
        mark.submission, mark.ticked, mark.score, mark.by = (
            submission,
            chosen,
            rubric.score_of(chosen),
            by,
        )
        mark.revision += 1
        mark.save()
        if assignment.marks_released:
            logged = {"question": asked.question.slug, "percent": f"{100 * mark.score:.4g}"}
            record(
                by, Action.MARK_CHANGED, klass=assignment.klass, about=learner, reason="", **logged
            )


def set_released(assignment: Assignment, released: bool, by: User) -> None:
    unchanged = Assignment.objects.filter(pk=assignment.pk, marks_released=not released)
    with notifying(assignment.klass, Cause.RELEASE if released else Cause.HIDDEN, [assignment]):
        if unchanged.update(marks_released=released):
            assignment.marks_released = released
            action = Action.MARKS_RELEASED if released else Action.MARKS_HIDDEN
            record(by, action, klass=assignment.klass, lesson=assignment.lesson.slug)
            release_comments(assignment)
