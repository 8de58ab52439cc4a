"""Comments on an answer, or on a whole group of programs."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Max, Q
from django.urls import reverse

from ..accounts.models import User
from ..classes.models import Assignment
from ..courses.models import Question
from ..notifications.models import Notification
from ..notifications.releases import release_comments
from ..rubrics.display import lines_of
from ..rubrics.models import Comment
from ..submissions.models import Submission

MAX_OFFERED = 12


def _same_line(code: str, program: object) -> int | None:
    """Returns the line of another program that has this code, if just one has."""
    lines = lines_of(program) if isinstance(program, str) else []
    found = [number for number, line in enumerate(lines, 1) if "".join(line.split()) == code]
    return found[0] if code and len(found) == 1 else None


@transaction.atomic
def add_comment(
    assignment: Assignment,
    submission: Submission,
    line: int | None,
    text: str,
    by: User,
    others: Iterable[int] = (),
) -> int:
    """Returns how many answers got it. An answer never gets the same comment twice."""
    lines = lines_of(submission.answer) if submission.spec.needs_sandbox else []
    line = line if line and line <= len(lines) else None
    code = "".join(lines[line - 1].split()) if line else ""
    programs = Submission.objects.filter(pk__in=others).values_list("pk", "answer")
    places = {pk: _same_line(code, program) for pk, program in programs} | {submission.pk: line}
    had = set(
        assignment.comments.filter(submission__in=places, text=text).values_list(
            "submission", "line"
        )
    )
    made = Comment.objects.bulk_create(
        Comment(assignment=assignment, submission_id=pk, line=at, text=text, by=by)
        for pk, at in places.items()
        if (pk, at) not in had
    )
    release_comments(assignment)
    return len(made)


def earlier_comments(assignment: Assignment, question: Question, marker: User) -> list[str]:
    """Returns this class's comments on the question and the marker's own, most used first."""
    known = Comment.objects.filter(
        Q(assignment=assignment) | Q(by=marker), submission__question=question
    )
    ranked = (
        known.values("text").annotate(uses=Count("pk"), last=Max("pk")).order_by("-uses", "-last")
    )
    return [row["text"] for row in ranked[:MAX_OFFERED]]


@transaction.atomic
def remove_comment(comment: Comment) -> None:
    """Also takes back the notification, if that quoted this comment alone."""
    path = reverse("own_answer", args=[comment.assignment.klass.slug, comment.submission_id])
    Notification.objects.filter(
        user=comment.submission.learner_id, path=path, text=comment.text
    ).delete()
    comment.delete()
