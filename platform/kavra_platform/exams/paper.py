"""Prepares the questions of a running exam for its page."""

from dataclasses import replace

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from kavra_grader.program import parts_of

from ..answering.variants import spec_of, variants_of
from ..classes.models import Assignment
from ..courses.models import Question
from ..study.drafts import states_as_json
from ..study.steps import ShownQuestion, shown_question
from ..submissions.models import Submission
from .answers import outcome_in_exam, shown_submissions
from .examinee import Examinee

# A question has this many shuffles, or one for each variant, so that its HTML can be shared.
SHUFFLES = 12


def _latest(examinee: Examinee) -> dict[int, Submission]:
    newest = shown_submissions(examinee).values("question").annotate(newest=Max("pk"))
    found = Submission.objects.filter(pk__in=newest.values("newest"))
    return {each.question_id: each for each in found.select_related("version", "result")}


def _unanswered(examinee: Examinee, question: Question, variant: str, page: str) -> ShownQuestion:
    exam, version, spec = examinee.exam, question.version, spec_of(question, variant)
    points = examinee.questions[question].points
    own = salted_hmac("shuffle", f"{examinee.user.pk}:{question.pk}").digest()[0] % SHUFFLES
    seed = salted_hmac("shuffle", f"{exam.pk}:{question.pk}:{variant or own}").hexdigest()
    shown = shown_question(spec, seed, f"{page}questions/{question.slug}/", version.pk)
    key = (seed, version.pk, hash(version.source), get_language(), exam.feedback, points)
    return replace(
        shown,
        variant=variant,
        voided=question.voided,
        points=points,
        hint_count=0,
        provides=(),
        playground_inputs=None,
        uses=tuple(name for part in parts_of(spec) for name in part.provides),
        attempts_left=examinee.rules.attempts,
        cache_key=repr((*key, question.voided, examinee.rules.attempts)),
    )


def exam_questions(examinee: Examinee, *, is_new: bool) -> dict[str, ShownQuestion]:
    """Returns the questions by slug. `is_new` means that nothing can have been answered yet."""
    questions, page = examinee.questions, reverse("exam", args=[examinee.exam.pk])
    variants = variants_of(examinee.user, questions)
    shown = {q.slug: _unanswered(examinee, q, variants[q.pk], page) for q in questions}
    if is_new:
        return shown
    drafts, latest = states_as_json(examinee.user, questions), _latest(examinee)
    has_verdicts = examinee.exam.feedback == Assignment.Feedback.FULL
    work = examinee.policy.whole_work([each.pk for each in questions]) if has_verdicts else {}
    for question in (each for each in questions if each.pk in drafts.keys() | latest.keys()):
        last, own = latest.get(question.pk), work.get(question.pk)
        outcome = outcome_in_exam(examinee, last) if last else None
        shown[question.slug] = replace(
            shown[question.slug],
            cache_key="",
            draft=drafts.get(question.pk, ""),
            outcome=outcome,
            solved=bool(outcome and outcome.result and outcome.result.score == 1),
            attempts_left=own.attempts_left(timezone.now()) if own else None,
        )
    return shown
