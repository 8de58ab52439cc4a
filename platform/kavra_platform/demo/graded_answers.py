"""Grades each distinct sample answer once. All simulated learners who give it share the result."""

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
from .removal import SAMPLER_DOMAIN, delete_users, simulated
from .sample_answers import sample_answers


@dataclass(frozen=True)
class GradedAnswers:
    """The graded sample answers to one question, with the likelier wrong ones first."""

    question: Question
    right: Submission
    wrong: list[Submission]


def _answers(question: Question) -> list[Any]:
    spec, language = question.version.spec, question.version.language
    answers = [spec.right_answer()]
    for sample in sample_answers(spec, language, Random(question.slug)):
        with suppress(InvalidAnswer):
            if (answer := spec.parse_stored(sample, language)) not in answers:
                answers.append(answer)
    return answers


@transaction.atomic
def _submit_all(sampler: User, answers: dict[Question, list[Any]]) -> None:
    waiting = []
    for question, given in answers.items():
        spec, language = question.version.spec, question.version.language
        for turn, answer in enumerate(given):
            submission = Submission.objects.create(
                learner=sampler,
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
    # Alternate between questions, so that two workers do not run the same solution at once.
    queue.enqueue_background("submission", [number for _, number in sorted(waiting)])


def _collect_results(sampler: User, questions: list[Question]) -> Iterator[GradedAnswers]:
    graded = list(sampler.submission_set.select_related("result").order_by("pk"))
    for question in questions:
        own = [each for each in graded if each.question_id == question.pk]
        if not own:
            raise Refused("The demo was removed while it was being made.")
        if own[0].result.score != 1:
            raise Refused(f"The solution of `{question.slug}` could not be graded as right.")
        wrong = [each for each in own if (score := each.result.score) is not None and score < 1]
        yield GradedAnswers(question, own[0], wrong)


def grade_sample_answers(questions: list[Question]) -> list[GradedAnswers]:
    """Submits the samples with a temporary account and waits. Raises Refused or SandboxError."""
    answers = {question: _answers(question) for question in questions}
    email = f"{secrets.token_hex(6)}@{SAMPLER_DOMAIN}"
    sampler = User.objects.create_user(email, name="Sample answers", simulated=True)
    try:
        _submit_all(sampler, answers)
        waiting = sampler.submission_set.filter(result=None)
        slots = min(settings.KAVRA_SLOTS, os.cpu_count() or 1)
        wait_for_queue(lambda: not waiting.exists(), slots=slots)
        return list(_collect_results(sampler, questions))
    finally:
        delete_users(simulated(SAMPLER_DOMAIN).filter(pk=sampler.pk))
