"""Each distinct answer goes through the queue once, and all who give it share its result."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from kavra_grader.grading import grade_without_sandbox
from kavra_grader.program import parts_of
from kavra_grader.question import InvalidAnswer

from ..accounts.models import User
from ..core.exceptions import Refused
from ..courses.models import Question
from ..grading import queue
from ..grading.blocking import wait_for_queue
from ..submissions.models import Result, Submission
from .removal import REHEARSAL_DOMAIN, dismiss, simulated
from .sample_answers import slips


@dataclass(frozen=True)
class Repertoire:
    """The graded answers to one question. The likelier wrong ones come first."""

    question: Question
    right: Submission
    wrong: list[Submission]


def _answers(question: Question) -> list[Any]:
    spec, language = question.version.spec, question.version.language
    answers = [spec.right_answer()]
    for slip in slips(spec, language, Random(question.slug)):
        with suppress(InvalidAnswer):
            if (answer := spec.reread(slip, language)) not in answers:
                answers.append(answer)
    return answers


@transaction.atomic
def _hand_in(stand_in: User, answers: dict[Question, list[Any]]) -> None:
    waiting = []
    for question, given in answers.items():
        spec, language = question.version.spec, question.version.language
        for turn, answer in enumerate(given):
            submission = Submission.objects.create(
                learner=stand_in,
                question=question,
                version=question.version,
                mode=Submission.Mode.SUBMIT,
                answer=answer,
                language=language,
                received_at=timezone.now(),
                library=dict.fromkeys(part.question for part in parts_of(spec)) or None,
            )
            if spec.needs_sandbox:
                waiting.append((turn, submission.pk))
            else:
                Result.record(submission, grade_without_sandbox(spec, answer, language))
    # The questions take turns, or two slots would work out the same reference at once.
    queue.enqueue_background("submission", [number for _, number in sorted(waiting)])


def _repertoires(stand_in: User, questions: list[Question]) -> Iterator[Repertoire]:
    graded = list(stand_in.submission_set.select_related("result").order_by("pk"))
    for question in questions:
        own = [each for each in graded if each.question_id == question.pk]
        if not own:
            raise Refused("The demo was removed while it was being made.")
        if own[0].result.score != 1:
            raise Refused(f"The solution of `{question.slug}` could not be graded as right.")
        wrong = [each for each in own if (score := each.result.score) is not None and score < 1]
        yield Repertoire(question, own[0], wrong)


def rehearse(questions: list[Question]) -> list[Repertoire]:
    """Raises Refused or SandboxError."""
    answers = {question: _answers(question) for question in questions}
    email = f"{secrets.token_hex(6)}@{REHEARSAL_DOMAIN}"
    stand_in = User.objects.create_user(email, name="Rehearsal", simulated=True)
    try:
        _hand_in(stand_in, answers)
        waiting = stand_in.submission_set.filter(result=None)
        slots = min(settings.KAVRA_SLOTS, os.cpu_count() or 1)
        wait_for_queue(lambda: not waiting.exists(), slots=slots)
        return list(_repertoires(stand_in, questions))
    finally:
        dismiss(simulated(REHEARSAL_DOMAIN).filter(pk=stand_in.pk))
