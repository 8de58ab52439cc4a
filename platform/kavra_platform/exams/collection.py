"""Turns the last saved answers of a sitting that has ended into submissions.

No browser takes part, so a learner who is offline at the bell loses nothing that was saved.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from django.db import connection, transaction
from django.utils import timezone

from kavra_grader.grading import grade_without_sandbox
from kavra_grader.question import InvalidAnswer

from ..answering.variants import spec_of, variants_of
from ..classes.models import Sitting, SittingEvent
from ..courses.models import Question
from ..grading import queue
from ..policy.learner import LearnerPolicy
from ..scoring.schedule import GRACE
from ..study.models import Draft, DraftVersion, EarlierDraft
from ..submissions.models import COPIED, Result, Submission
from .examinee import questions_for
from .library import library_to_grade

KIND = "sitting"
Kind = SittingEvent.Kind
# Plain SQL, since every slot asks at each heartbeat.
ANY_ENDED = "SELECT 1 FROM classes_sitting WHERE needs_collecting AND ends_at < %s LIMIT 1"


def enqueue_ended_sittings(**_: object) -> None:
    before = timezone.now() - GRACE
    with connection.cursor() as cursor:
        cursor.execute(ANY_ENDED, [connection.ops.adapt_datetimefield_value(before)])
        if not cursor.fetchone():
            return
    with transaction.atomic():
        ended = Sitting.objects.filter(needs_collecting=True, ends_at__lt=before)
        found = list(ended.select_for_update(skip_locked=True).values_list("pk", flat=True))
        Sitting.objects.filter(pk__in=found).update(needs_collecting=False)
        queue.enqueue_background(KIND, found)


def last_saved(sitting: Sitting, questions: Iterable[Question]) -> dict[int, DraftVersion]:
    """Returns the last draft of each question, even if two devices disagreed about it."""
    filters = {"learner": sitting.user_id, "question__in": list(questions)}
    saved: Iterable[DraftVersion] = chain(
        EarlierDraft.objects.filter(**filters, conflicting=True), Draft.objects.filter(**filters)
    )
    end = sitting.ends_at + GRACE
    in_time = (each for each in saved if sitting.started_at <= each.saved_at < end)
    return {each.question_id: each for each in sorted(in_time, key=lambda each: each.saved_at)}


def take_back_collected(sitting: Sitting) -> None:
    """The drafts remain and are collected again, so a reopened sitting has lost no attempt."""
    collected = Submission.objects.filter(pk__in=sitting.collected or (), sitting=sitting.pk)
    # Deleting these would delete what staff wrote, so they stay as runs, which count for nothing.
    commented = list(collected.exclude(comments=None).values_list("pk", flat=True))
    Result.objects.filter(submission__in=commented).update(**dict.fromkeys(COPIED))
    collected.filter(pk__in=commented).update(mode=Submission.Mode.RUN)
    collected.exclude(pk__in=commented).delete()
    sitting.collected = None


def _has_text(draft: DraftVersion) -> bool:
    return any(map(str.strip, chain(*draft.typed.values())))


def _submission(
    sitting: Sitting, question: Question, variant: str, draft: DraftVersion
) -> Submission:
    """Raises InvalidAnswer. One unreadable blank costs only its own points."""
    spec, language = spec_of(question, variant), sitting.language
    raw = spec.read_form(draft.typed, language)
    try:
        answer = spec.parse(raw, language)
    except InvalidAnswer:
        if not _has_text(draft):
            raise
        answer = spec.parse_stored(raw, language)
    return Submission(
        learner=sitting.user,
        question=question,
        version=question.version,
        variant=variant,
        sitting=sitting.pk,
        mode=Submission.Mode.SUBMIT,
        answer=answer,
        language=language,
        received_at=draft.saved_at,
        attempt_in=[sitting.assignment.klass_id],
    )


def _new_submissions(sitting: Sitting) -> Iterable[Submission]:
    questions = questions_for(sitting.assignment, sitting.user_id)
    saved, variants = last_saved(sitting, questions), variants_of(sitting.user, questions)
    sent = Submission.objects.filter(learner=sitting.user, sitting=sitting.pk, mode="submit")
    graded = dict(
        sent.exclude(result__verdict="failed").order_by("pk").values_list("question", "answer")
    )
    for question in (each for each in questions if each.pk in saved):
        new = None
        with suppress(InvalidAnswer):
            new = _submission(sitting, question, variants[question.pk], saved[question.pk])
        if not new and _has_text(saved[question.pk]):
            sitting.events.create(kind=Kind.UNREADABLE, question=question.slug)
        if new and new.answer != graded.get(question.pk):
            yield new


@transaction.atomic
def collect(pk: int) -> int:
    """Returns the number of answers. Collecting again replaces what was collected before."""
    locked = Sitting.objects.select_for_update(of=["self"]).filter(pk=pk)
    sitting = locked.select_related("user", "assignment__klass__course").first()
    if not sitting or sitting.ends_at + GRACE > timezone.now():
        return 0
    take_back_collected(sitting)
    policy, programs = LearnerPolicy(sitting.user, sitting.assignment.klass.course), []
    sitting.collected = []
    for new in list(_new_submissions(sitting)):
        new.library = library_to_grade(policy, sitting, new.spec)[0] or None
        new.save()
        sitting.collected.append(new.pk)
        if new.spec.needs_sandbox:
            programs.append(new.pk)
        else:
            Result.record(new, grade_without_sandbox(new.spec, new.answer, new.language))
    # Behind live work, since another section may still be writing.
    queue.enqueue_background("submission", programs)
    sitting.save(update_fields=["collected"])
    sitting.events.create(kind=Kind.COLLECTED, number=len(sitting.collected))
    return len(sitting.collected)
