"""Takes what a learner sends during a sitting, and shows as much of its result as the exam allows.

Unless the exam shows full verdicts, nothing hidden is graded before the sitting ends. So there is
no verdict that a reply, or its timing, could give away.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kavra_grader.grading import parse_answer
from kavra_grader.question import FormData, QuestionSpec
from kavra_grader.result import GradeResult

from ..answering import submit
from ..answering.outcome import Outcome
from ..answering.quotas import reserve_for_answer
from ..classes.models import Assignment, SittingEvent
from ..core.exceptions import Refused
from ..courses.models import Question
from ..grading import queue
from ..study import drafts
from ..study.models import Draft
from ..submissions.models import Submission
from .collection import last_saved
from .examinee import Examinee
from .library import library_to_grade, library_to_run
from .sittings import log_sparingly, note_contact

Feedback, Kind = Assignment.Feedback, SittingEvent.Kind
NOT_IN_EXAMS = ("mistake", "pointer")


def refuse_if_over(examinee: Examinee, question: Question, at: datetime) -> None:
    if not examinee.rules.takes_answers_at(at):
        log_sparingly(examinee.sitting, Kind.TOO_LATE, at, question.slug)
        raise Refused(_("Your time is over. The answers that were saved before count."))


@contextmanager
def saving(examinee: Examinee, question: Question, at: datetime) -> Iterator[None]:
    """Wraps the saving of a draft. One that came in time but is stored late is collected too."""
    with transaction.atomic():
        note_contact(examinee.sitting, at, language=get_language(), needs_collecting=True)
        yield
        log_sparingly(examinee.sitting, Kind.SAVED, at, question.slug)


def save_form(
    examinee: Examinee, question: Question, spec: QuestionSpec[Any], form: FormData, at: datetime
) -> None:
    """Makes the posted form the last saved answer, in case its autosave has not arrived."""
    language = get_language()
    with saving(examinee, question, at):
        last = last_saved(examinee.sitting, [question]).get(question.pk)
        if not last or spec.read_form(last.typed, language) != spec.read_form(form, language):
            state = drafts.states(examinee.user, [question]).get(question.pk)
            new = Draft(learner=examinee.user, question=question, typed=form, saved_at=at)
            new.writer = secrets.token_hex(8)
            drafts.save(new, base=state.current.stamp if state else "", settles=())


def send(
    examinee: Examinee, new: Submission, raw: object, *, resent: bool, may_replace: bool
) -> Submission | None:
    """Queues a run or an attempt. Returns None where the answer is graded only at the end.

    Raises InvalidAnswer, Refused or TooManyWaiting.
    """
    policy, sitting, feedback = examinee.policy, examinee.sitting, examinee.exam.feedback
    new.answer, new.sitting = parse_answer(new.spec, raw, new.language), sitting.pk
    if new.mode == Submission.Mode.RUN:
        library, is_shown = library_to_run(policy, sitting, new.spec), feedback != Feedback.SAVED
    elif feedback == Feedback.FULL:
        library, is_shown = library_to_grade(policy, sitting, new.spec)
    else:
        return None
    if not is_shown:
        return None
    new.library = library or None
    reserve_for_answer(new)
    stored = submit.accept(policy, new, resent=resent, may_replace=may_replace)
    if stored is new and new.mode == Submission.Mode.SUBMIT:
        sitting.events.create(kind=Kind.SUBMITTED, at=new.received_at, question=new.question.slug)
    return stored


def shown_submissions(examinee: Examinee) -> QuerySet[Submission]:
    """Returns the learner's submissions whose results the exam shows while it runs."""
    modes = {Feedback.SHOWN.value: ["run"], Feedback.FULL.value: ["run", "submit"]}
    own = Submission.objects.filter(learner=examinee.user, sitting=examinee.sitting.pk)
    shown = own.filter(mode__in=modes.get(examinee.exam.feedback, []))
    return shown.exclude(pk__in=examinee.sitting.collected or ())


def _without_help(result: GradeResult, *, is_program: bool) -> GradeResult:
    feedback = tuple(f for f in result.feedback if is_program and f.code not in NOT_IN_EXAMS)
    return result.model_copy(update={"feedback": feedback, "mistake": None})


def outcome_in_exam(examinee: Examinee, submission: Submission) -> Outcome:
    if not hasattr(submission, "result"):
        url = reverse("exam_submission", args=[examinee.exam.pk, submission.pk])
        return Outcome(url=url, queue_position=queue.queue_position("submission", submission.pk))
    result = submission.result.as_grade_result()
    result = _without_help(result, is_program=submission.spec.needs_sandbox)
    return Outcome(result, is_run=submission.mode == Submission.Mode.RUN)
