"""Tells learners of comments and of exam scores, once they may see them."""

import time
from collections import defaultdict

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from ..classes.models import Assignment, Sitting
from ..policy.exams import keys_are_out
from ..rubrics.models import Comment
from ..scoring.schedule import GRACE
from .models import Notification
from .notify import notify, send

Kind = Notification.Kind
CHECK_SECONDS = 30
_checked_at = [time.monotonic()]


@transaction.atomic
def release_comments(assignment: Assignment) -> None:
    """A comment waits for the marks of a question with a rubric, and for the keys of an exam."""
    if assignment.is_exam and not keys_are_out(assignment):
        return
    held = assignment.comments.filter(released=False)
    if not assignment.marks_released:
        marked = assignment.questions.filter(rubric_share__gt=0).values("question")
        held = held.exclude(submission__question__in=marked)
    columns = ("pk", "submission__learner", "submission", "text")
    found = list(held.select_for_update(of=["self"]).values_list(*columns))
    Comment.objects.filter(pk__in=[row[0] for row in found]).update(released=True)
    texts = defaultdict(list)
    for _pk, learner, submission, text in found:
        texts[learner, submission].append(text)
    klass, values = assignment.klass, {"title": assignment.lesson.title}
    send(
        Notification(
            user_id=learner,
            klass=klass,
            kind=Kind.COMMENT,
            values=values,
            text="\n\n".join(own),
            path=reverse("own_answer", args=[klass.slug, submission]),
        )
        for (learner, submission), own in texts.items()
    )


@transaction.atomic
def _notify_of_scores(exam: Assignment, sittings: list[int]) -> None:
    untold = Sitting.objects.filter(pk__in=sittings, announced=False).select_for_update()
    users = list(untold.values_list("user", flat=True))
    Sitting.objects.filter(pk__in=sittings).update(announced=True)
    notify(
        exam.klass,
        users,
        Kind.SCORES,
        exam.lesson.title,
        reverse("own_grades", args=[exam.klass.slug]),
    )


def notify_of_exam_releases(*, at_once: bool = False, **_: object) -> None:
    """A release may be set for a later time, when no request is there to tell of it."""
    if not at_once and time.monotonic() < _checked_at[0] + CHECK_SECONDS:
        return
    _checked_at[0], now = time.monotonic(), timezone.now()
    released = Assignment.objects.filter(Q(scores_at__lte=now) | Q(keys_at__lte=now))
    untold = Sitting.objects.filter(
        assignment__in=released, announced=False, collected__isnull=False, ends_at__lt=now - GRACE
    )
    by_exam = defaultdict(list)
    for sitting, exam in untold.values_list("pk", "assignment"):
        by_exam[exam].append(sitting)
    for found in released.filter(pk__in=by_exam):
        _notify_of_scores(found, by_exam[found.pk])
    held = Comment.objects.filter(released=False).values("assignment")
    for found in released.filter(keys_at__lte=now, pk__in=held):
        release_comments(found)
