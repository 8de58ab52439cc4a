"""Prepares questions with one learner's work on them, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from kavra_grader.question import QuestionSpec
from kavra_grader.result import GradeResult, Verdict

from ..accounts.models import User
from ..answering.library import Library
from ..answering.outcome import outcome_of
from ..answering.variants import is_same_variant, spec_of, variants_of
from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..submissions.models import Submission
from .drafts import states_as_json
from .models import HintUse
from .samples import enqueue_missing_samples, ready_samples
from .scratch_runs import is_playground_open
from .steps import AnswerKey, ShownQuestion, shown_question


def present_question(
    question: Question, policy: LearnerPolicy, variant: str, answer: Any = None
) -> ShownQuestion:
    """Returns the question shuffled for this learner, without their draft, hints or results."""
    learner, spec = policy.learner, spec_of(question, variant)
    # The seed is secret, so a learner cannot work out which orders the shuffle rejected.
    learner_id = learner.pk if learner and not learner.is_guest else None
    seed = salted_hmac("shuffle", f"{learner_id}:{question.pk}").hexdigest()
    url = reverse("answer", args=[policy.course.slug, question.slug])
    shown = shown_question(spec, seed, url, question.version.pk, answer)
    return replace(shown, variant=variant, voided=question.voided)


def _latest_submissions(learner: User, questions: Sequence[Question]) -> dict[int, Submission]:
    own = Submission.objects.filter(learner=learner, question__in=questions).exclude(mode="review")
    newest = own.values("question").annotate(newest=Max("pk")).values("newest")
    found = Submission.objects.filter(pk__in=newest).select_related(
        "version", "result__version", "question"
    )
    return {submission.question_id: submission for submission in found}


def _key_of(spec: QuestionSpec[Any], sample: GradeResult | None = None) -> AnswerKey:
    return AnswerKey(spec.describe_key(get_language()), spec.explanation, sample)


def questions_to_solve(
    questions: Sequence[Question], policy: LearnerPolicy
) -> dict[str, ShownQuestion]:
    """Returns one lesson's questions for the Solve view, by slug."""
    learner, now = policy.learner, timezone.now()
    work = policy.work([question.pk for question in questions])
    enqueue_missing_samples(questions)
    filters = {"learner__in": [learner] if learner else [], "question__in": questions}
    released = [each for each in questions if each.pk not in policy.withheld_questions]
    latest = _latest_submissions(learner, released) if learner else {}
    hints = dict(HintUse.objects.filter(**filters).values_list("question").annotate(Max("number")))
    drafts = states_as_json(learner, questions)
    variants = variants_of(learner, questions)
    specs = {question.pk: spec_of(question, variants[question.pk]) for question in questions}
    sources = Library(policy, specs.values()).with_signatures(specs)
    given_up = policy.given_up
    klass = policy.class_to_ask(questions[0].lesson_id) if questions else None

    def shown(question: Question) -> ShownQuestion:
        spec, variant, last = specs[question.pk], variants[question.pk], latest.get(question.pk)
        if last and not (
            last.version.type == spec.type and is_same_variant(last, question, variant)
        ):
            last = None
        own, lesson = work[question.pk], question.lesson_id
        is_open = policy.key_open(question.pk, lesson, solved=own.solved)
        gave_up = question.pk in given_up
        return replace(
            present_question(question, policy, variant, last and last.answer),
            may_try_another=bool(variant) and policy.may_try_another(lesson),
            solved=own.solved,
            last_submission=last.pk if last else None,
            outcome=outcome_of(last, policy) if last else None,
            opened_hints=spec.hints[: hints.get(question.pk, 0)],
            draft=drafts.get(question.pk, ""),
            sources=sources[question.pk],
            work=own,
            outside_assignment=bool(policy.rules_for(question.lesson_id)) and not own.assigned,
            attempts_left=None if gave_up else own.attempts_left(now),
            points=next((each.item.points for each in own.assigned), spec.total_points()),
            may_give_up=not is_open and not own.solved and policy.may_give_up(lesson),
            gave_up=gave_up,
            ask_url=reverse("ask", args=[klass.slug, question.slug]) if klass else "",
            key=_key_of(spec) if gave_up and is_open else None,
            playground_is_open=is_playground_open(policy, question, solved=own.solved),
        )

    return {question.slug: shown(question) for question in questions}


def questions_to_read(
    questions: Sequence[Question], policy: LearnerPolicy
) -> dict[str, ShownQuestion]:
    """Returns one lesson's questions for the Read view, with the keys that may be shown."""
    work = policy.work([question.pk for question in questions])
    solved = {question for question, own in work.items() if own.solved}
    revealed = [q for q in questions if policy.key_open(q.pk, q.lesson_id, solved=q.pk in solved)]
    samples, variants = ready_samples(revealed), variants_of(policy.learner, questions)
    enqueue_missing_samples(questions)

    def shown(question: Question) -> ShownQuestion:
        variant = variants[question.pk]
        # A sample is the output of variant 0.
        sample = GradeResult(verdict=Verdict.RAN) if variant else samples.get(question.version.pk)
        key = _key_of(spec_of(question, variant), sample) if question in revealed else None
        presented = present_question(question, policy, variant)
        return replace(presented, solved=question.pk in solved, key=key)

    return {question.slug: shown(question) for question in questions}
