"""Grades each distinct sample answer once. All simulated learners who give it share the result."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from kavra_grader.grading import grade_without_sandbox
from kavra_grader.program import parts_of
from kavra_grader.question import InvalidAnswer

from ..accounts.models import User
from ..answering.variants import spec_of
from ..core.exceptions import Refused
from ..courses.models import Question
from ..grading import queue
from ..grading.blocking import wait_for_queue
from ..submissions.models import Result, Submission
from .removal import SAMPLER_DOMAIN, delete_users, simulated
from .sample_answers import sample_answers

MAX_VARIANTS = 4


@dataclass(frozen=True)
class GradedAnswers:
    """The graded sample answers to one variant, with the likelier wrong ones first."""

    question: Question
    right: Submission
    wrong: list[Submission]


def _variants(question: Question) -> list[str]:
    return template.keys[:MAX_VARIANTS] if (template := question.version.template) else [""]


def variants_for(learner: int, graded: list[GradedAnswers]) -> list[GradedAnswers]:
    """Keeps one variant of each question."""
    each = (list(variants) for _, variants in groupby(graded, attrgetter("question")))
    return [variants[learner % len(variants)] for variants in each]


def _answers(question: Question, variant: str) -> list[Any]:
    spec, language = spec_of(question, variant), question.version.language
    answers = [spec.right_answer()]
    for sample in sample_answers(spec, language, Random(question.slug)):
        with suppress(InvalidAnswer):
            if (answer := spec.parse_stored(sample, language)) not in answers:
                answers.append(answer)
    return answers


@transaction.atomic
def _submit_all(sampler: User, answers: dict[tuple[Question, str], list[Any]]) -> None:
    waiting = []
    for (question, variant), given in answers.items():
        spec, language = spec_of(question, variant), question.version.language
        for turn, answer in enumerate(given):
            submission = Submission.objects.create(
                learner=sampler,
                question=question,
                version=question.version,
                variant=variant,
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


def _collect_results(
    sampler: User, asked: Iterable[tuple[Question, str]]
) -> Iterator[GradedAnswers]:
    graded = list(sampler.submission_set.select_related("result").order_by("pk"))
    for question, variant in asked:
        own = [e for e in graded if (e.question_id, e.variant) == (question.pk, variant)]
        if not own:
            raise Refused("The demo was removed while it was being made.")
        if own[0].result.score != 1:
            raise Refused(f"The solution of `{question.slug}` could not be graded as right.")
        wrong = [each for each in own if (score := each.result.score) is not None and score < 1]
        yield GradedAnswers(question, own[0], wrong)


def grade_sample_answers(questions: list[Question]) -> list[GradedAnswers]:
    """Submits the samples with a temporary account and waits. Raises Refused or SandboxError."""
    answers = {(q, variant): _answers(q, variant) for q in questions for variant in _variants(q)}
    email = f"{secrets.token_hex(6)}@{SAMPLER_DOMAIN}"
    sampler = User.objects.create_user(email, name="Sample answers", simulated=True)
    try:
        _submit_all(sampler, answers)
        waiting = sampler.submission_set.filter(result=None)
        slots = min(settings.KAVRA_SLOTS, os.cpu_count() or 1)
        wait_for_queue(lambda: not waiting.exists(), slots=slots)
        return list(_collect_results(sampler, answers))
    finally:
        delete_users(simulated(SAMPLER_DOMAIN).filter(pk=sampler.pk))
