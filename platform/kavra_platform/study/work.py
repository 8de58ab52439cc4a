"""Questions with one learner's own work on them, in a fixed number of queries."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Max
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from ..classes.standing import Standing
from ..courses.models import Question
from ..submissions.library import Library
from ..submissions.outcome import outcome_of
from ..submissions.progress import best_scores, latest_submissions
from .models import Draft, HintUse
from .samples import prepare_samples, ready_samples
from .steps import Key, ShownQuestion, shown_question


def fresh(question: Question, standing: Standing, answer: Any = None) -> ShownQuestion:
    learner, version = standing.learner, question.version
    # Keyed, so that a learner cannot work out which arrangements the shuffle passed over.
    whose = learner.pk if learner and not learner.is_guest else None
    seed = salted_hmac("shuffle", f"{whose}:{question.pk}").hexdigest()
    url = reverse("answer", args=[standing.course.slug, question.slug])
    return replace(
        shown_question(version.spec, seed, url, version.pk, answer), voided=question.voided
    )


def _solved(questions: Sequence[Question], standing: Standing) -> set[int]:
    learners = [standing.learner] if standing.learner else []
    scores = best_scores(learners, [question.pk for question in questions])
    return {question for (_, question), score in scores.items() if score >= 1}


def to_solve(questions: Sequence[Question], standing: Standing) -> dict[str, ShownQuestion]:
    """`questions` are one lesson's."""
    learner, solved = standing.learner, _solved(questions, standing)
    prepare_samples(questions)
    whose = {"learner__in": [learner] if learner else [], "question__in": questions}
    latest = latest_submissions(learner, questions) if learner else {}
    hints = dict(HintUse.objects.filter(**whose).values_list("question").annotate(Max("number")))
    drafts = {draft.question_id: json.dumps(draft.typed) for draft in Draft.objects.filter(**whose)}
    lesson = questions[0].lesson_id if questions else 0
    left = standing.attempts_left(lesson, [question.pk for question in questions])
    uncounted = standing.uncounted(lesson, solved)
    library = Library(standing, [question.version.spec for question in questions])

    def shown(question: Question) -> ShownQuestion:
        spec, last = question.version.spec, latest.get(question.pk)
        last = last if last and last.version.type == spec.type else None
        return replace(
            fresh(question, standing, last and last.answer),
            solved=question.pk in solved,
            last_submission=last.pk if last else None,
            outcome=outcome_of(last, standing) if last else None,
            opened_hints=spec.hints[: hints.get(question.pk, 0)],
            draft=drafts.get(question.pk, ""),
            sources=tuple(library.sources(spec)),
            uncounted=question.pk in uncounted and left.get(question.pk) != 0,
            attempts_left=left.get(question.pk),
        )

    return {question.slug: shown(question) for question in questions}


def to_read(questions: Sequence[Question], standing: Standing) -> dict[str, ShownQuestion]:
    solved = _solved(questions, standing)
    keyed = [q for q in questions if standing.answers_open(q.lesson_id, solved=q.pk in solved)]
    samples = ready_samples(keyed)
    prepare_samples(questions)

    def shown(question: Question) -> ShownQuestion:
        spec, key = question.version.spec, None
        if question in keyed:
            answer = spec.describe(spec.right_answer(), get_language())
            key = Key(answer, spec.explanation, samples.get(question.version.pk))
        return replace(fresh(question, standing), solved=question.pk in solved, key=key)

    return {question.slug: shown(question) for question in questions}
