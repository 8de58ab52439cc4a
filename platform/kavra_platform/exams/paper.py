"""Prepares the questions of a running exam for its page."""

from dataclasses import replace

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from kavra_grader.program import parts_of

from ..answering.variants import variants_of
from ..classes.models import Assignment
from ..study.drafts import states_as_json
from ..study.learner_questions import present_question
from ..study.steps import ShownQuestion
from ..submissions.models import Submission
from .answers import outcome_in_exam, shown_submissions
from .examinee import Examinee


def _latest(examinee: Examinee) -> dict[int, Submission]:
    newest = shown_submissions(examinee).values("question").annotate(newest=Max("pk"))
    found = Submission.objects.filter(pk__in=newest.values("newest"))
    return {each.question_id: each for each in found.select_related("version", "result")}


def exam_questions(examinee: Examinee, *, is_new: bool) -> dict[str, ShownQuestion]:
    """Returns the questions by slug. `is_new` means that nothing can have been answered yet."""
    questions, policy, now = examinee.questions, examinee.policy, timezone.now()
    variants = variants_of(examinee.user, questions)
    drafts = {} if is_new else states_as_json(examinee.user, questions)
    latest = {} if is_new else _latest(examinee)
    has_verdicts = examinee.exam.feedback == Assignment.Feedback.FULL
    work = policy.whole_work([question.pk for question in questions]) if has_verdicts else {}
    shown = {}
    for question, item in questions.items():
        last, own = latest.get(question.pk), work.get(question.pk)
        shown[question.slug] = replace(
            present_question(question, policy, variants[question.pk]),
            url=reverse("exam_answer", args=[examinee.exam.pk, question.slug]),
            hint_count=0,
            provides=(),
            playground_inputs=None,
            uses=tuple(name for part in parts_of(question.version.spec) for name in part.provides),
            points=item.points,
            draft=drafts.get(question.pk, ""),
            outcome=outcome_in_exam(examinee, last) if last else None,
            solved=bool(
                last
                and last.mode == "submit"
                and hasattr(last, "result")
                and last.result.score == 1
            ),
            attempts_left=own.attempts_left(now) if own else None,
        )
    return shown
