"""Prepares questions with one learner's work on them, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from ..accounts.models import User
from ..answering.library import Library
from ..answering.outcome import outcome_of
from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..submissions.models import Submission
from .drafts import states_as_json
from .models import HintUse
from .samples import enqueue_missing_samples, ready_samples
from .steps import AnswerKey, ShownQuestion, shown_question


def present_question(
    question: Question, policy: LearnerPolicy, answer: Any = None
) -> ShownQuestion:
    """Returns the question shuffled for this learner, without their draft, hints or results."""
    learner, version = policy.learner, question.version
    # The seed is secret, so a learner cannot work out which orders the shuffle rejected.
    learner_id = learner.pk if learner and not learner.is_guest else None
    seed = salted_hmac("shuffle", f"{learner_id}:{question.pk}").hexdigest()
    url = reverse("answer", args=[policy.course.slug, question.slug])
    return replace(
        shown_question(version.spec, seed, url, version.pk, answer), voided=question.voided
    )


def _latest_submissions(learner: User, questions: Sequence[Question]) -> dict[int, Submission]:
    own = Submission.objects.filter(learner=learner, question__in=questions).exclude(mode="review")
    newest = own.values("question").annotate(newest=Max("pk")).values("newest")
    found = Submission.objects.filter(pk__in=newest).select_related(
        "version", "result__version", "question"
    )
    return {submission.question_id: submission for submission in found}


def questions_to_solve(
    questions: Sequence[Question], policy: LearnerPolicy
) -> dict[str, ShownQuestion]:
    """Returns one lesson's questions for the Solve view, by slug."""
    learner, now = policy.learner, timezone.now()
    work = policy.work([question.pk for question in questions])
    enqueue_missing_samples(questions)
    filters = {"learner__in": [learner] if learner else [], "question__in": questions}
    latest = _latest_submissions(learner, questions) if learner else {}
    hints = dict(HintUse.objects.filter(**filters).values_list("question").annotate(Max("number")))
    drafts = states_as_json(learner, questions)
    library = Library(policy, [question.version.spec for question in questions])

    def shown(question: Question) -> ShownQuestion:
        spec, last = question.version.spec, latest.get(question.pk)
        last = last if last and last.version.type == spec.type else None
        own = work[question.pk]
        return replace(
            present_question(question, policy, last and last.answer),
            solved=own.solved,
            last_submission=last.pk if last else None,
            outcome=outcome_of(last, policy) if last else None,
            opened_hints=spec.hints[: hints.get(question.pk, 0)],
            draft=drafts.get(question.pk, ""),
            sources=tuple(library.sources(spec)),
            work=own,
            outside_assignment=bool(policy.rules_for(question.lesson_id)) and not own.assigned,
            attempts_left=own.attempts_left(now),
        )

    return {question.slug: shown(question) for question in questions}


def questions_to_read(
    questions: Sequence[Question], policy: LearnerPolicy
) -> dict[str, ShownQuestion]:
    """Returns one lesson's questions for the Read view, with the keys that may be shown."""
    work = policy.work([question.pk for question in questions])
    solved = {question for question, own in work.items() if own.solved}
    revealed = [q for q in questions if policy.answers_open(q.lesson_id, solved=q.pk in solved)]
    samples = ready_samples(revealed)
    enqueue_missing_samples(questions)

    def shown(question: Question) -> ShownQuestion:
        spec, key = question.version.spec, None
        if question in revealed:
            answer = spec.describe(spec.right_answer(), get_language())
            key = AnswerKey(answer, spec.explanation, samples.get(question.version.pk))
        return replace(present_question(question, policy), solved=question.pk in solved, key=key)

    return {question.slug: shown(question) for question in questions}
