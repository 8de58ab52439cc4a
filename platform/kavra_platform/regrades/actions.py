"""Starts, applies and undoes regrades, and voids questions. Overrides are never changed."""

from itertools import takewhile

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from kavra_grader.result import Verdict

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..core.exceptions import Refused
from ..courses.models import Question
from ..courses.question_edits import grade_alike
from ..grading import queue
from ..notifications.grade_changes import Cause, notifying_about_question
from ..submissions.models import Result, Submission
from .models import Entry, Regrade

State = Regrade.State


def outdated(question: Question) -> QuerySet[Submission]:
    """Returns the answers that were graded with an older key, or that we failed to grade."""
    versions = list(question.versions.all())
    alike = [v for v in versions if grade_alike(v, question.version)]
    # Answers that an applied regrade left alone stay settled, until a regrade to another key.
    in_force = question.regrades.filter(state=State.APPLIED, voids=False).order_by("-applied_at")
    settling = takewhile(lambda regrade: regrade.version in alike, in_force)
    settled = Entry.objects.filter(regrade__in=list(settling))
    stale = ~Q(result__version__in=alike) & ~Q(version__in=alike, result=None)
    stale |= Q(result__verdict=Verdict.FAILED)
    answers = Submission.objects.filter(question=question, mode=Submission.Mode.SUBMIT)
    return answers.filter(stale).exclude(pk__in=settled.values("submission"))


def _record(by: User | None, action: Action, question: Question) -> None:
    """Writes the action to the audit log of each class of the course."""
    for klass in question.course.classes.all() or (None,):
        record(by, action, klass=klass, question=question.slug)


def _lock(question: int) -> Question:
    return Question.objects.select_for_update().get(pk=question)


@transaction.atomic
def start(question: Question, by: User | None) -> Regrade:
    """Queues a regrade, which changes no grade until applied. Raises Refused or TooManyWaiting."""
    if by:
        queue.check_queue_limit(by)
    answers = outdated(question)
    if answers.filter(result=None).exists():
        raise Refused(_("Some answers are still being graded. Try again in a moment."))
    if not (scores := list(answers.values_list("pk", "result__score", "version__type"))):
        raise Refused(_("Every answer to this question has been graded by its current key."))
    regrade = Regrade.objects.create(question=question, version=question.version, started_by=by)
    # An answer to another question type is not regraded, since it could match by chance.
    entries = [
        Entry(
            regrade=regrade, submission_id=pk, old_score=score, graded=kind != question.version.type
        )
        for pk, score, kind in scores
    ]
    Entry.objects.bulk_create(entries, batch_size=500)
    queue.enqueue("regrade", regrade.pk, regrade.started_by_id, background=True)
    return regrade


def entries_to_apply(regrade: Regrade, *, never_lower: bool) -> QuerySet[Entry]:
    """Returns the entries whose result will be replaced. Both the preview and `apply` use this."""
    graded = regrade.entries.filter(new__isnull=False)
    gain = Coalesce("new_score", 0.0) - Coalesce("old_score", 0.0)
    return graded.alias(gain=gain).filter(gain__gte=0) if never_lower else graded


def _replace_result(entry: Entry) -> None:
    # An answer that we failed to grade used no attempt, and must not use one now.
    new = entry.new | ({"after_fault": True} if entry.old_score is None else {})
    entry.old = {name: getattr(entry.submission.result, name) for name in new}
    entry.save(update_fields=["old"])
    Result.objects.filter(pk=entry.submission_id).update(**new)


def _replace_results(regrade: Regrade, question: Question, *, never_lower: bool) -> None:
    others = question.regrades.filter(voids=False)
    since = Q(applied_at__gt=regrade.started_at) | Q(undone_at__gt=regrade.started_at)
    if not grade_alike(regrade.version, question.version) or others.filter(since):
        raise Refused(_("The question or its grades have changed since. Start a new regrade."))
    entries = entries_to_apply(regrade, never_lower=never_lower).select_related(
        "submission__result"
    )
    for entry in entries.iterator(chunk_size=500):
        _replace_result(entry)


@transaction.atomic
def apply(regrade: Regrade, by: User | None, *, never_lower: bool) -> None:
    question = _lock(regrade.question_id)
    regrade.refresh_from_db()
    if regrade.state != State.READY:
        raise Refused(_("This regrade is not waiting to be applied."))
    with notifying_about_question(question, Cause.VOID if regrade.voids else Cause.REGRADE):
        if not regrade.voids:
            _replace_results(regrade, question, never_lower=never_lower)
        elif not Question.objects.filter(pk=question.pk, voided=False).update(voided=True):
            raise Refused(_("This question is already void."))
    _record(by, Action.QUESTION_VOIDED if regrade.voids else Action.QUESTION_REGRADED, question)
    regrade.state, regrade.never_lower = State.APPLIED, never_lower and not regrade.voids
    regrade.applied_by, regrade.applied_at = by, timezone.now()
    regrade.save()


def preview_void(question: Question, by: User | None) -> Regrade:
    """Prepares to void a question, so that it counts for nobody.

    Its answers and results are kept.
    """
    if question.voided:
        raise Refused(_("This question is already void."))
    return Regrade.objects.create(
        question=question, version=question.version, voids=True, state=State.READY, started_by=by
    )


@transaction.atomic
def void(question: Question, by: User | None) -> Regrade:
    apply(regrade := preview_void(question, by), by, never_lower=False)
    return regrade


@transaction.atomic
def undo(regrade: Regrade, by: User | None) -> None:
    question = _lock(regrade.question_id)
    regrade.refresh_from_db()
    if regrade.state != State.APPLIED:
        raise Refused(_("Only an applied regrade can be undone."))
    applied = question.regrades.filter(state=State.APPLIED, voids=regrade.voids)
    if applied.filter(applied_at__gt=regrade.applied_at).exists():
        raise Refused(_("A later regrade of this question is in force. Undo that one first."))
    with notifying_about_question(question, Cause.UNDO):
        if regrade.voids:
            Question.objects.filter(pk=question.pk).update(voided=False)
        for entry in regrade.entries.filter(old__isnull=False).iterator(chunk_size=500):
            Result.objects.filter(pk=entry.submission_id).update(**entry.old)
    regrade.state, regrade.undone_by, regrade.undone_at = State.UNDONE, by, timezone.now()
    regrade.save()
    _record(by, Action.REGRADE_UNDONE, question)
