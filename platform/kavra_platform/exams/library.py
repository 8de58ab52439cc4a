"""The earlier functions that a program runs with in an exam.

While the exam runs, a program must neither read a sample solution, nor learn from its library
whether an earlier answer is right. Afterwards, a fault costs points only in its own question.
"""

from typing import Any

from kavra_grader.program import parts_of
from kavra_grader.question import QuestionSpec

from ..answering.library import UNWRITTEN, Library
from ..classes.models import Sitting
from ..policy.learner import LearnerPolicy
from ..submissions.models import Submission

Recorded = dict[str, int | None]


def _last_in_sitting(sitting: Sitting, spec: QuestionSpec[Any], **filters: Any) -> dict[str, int]:
    slugs = [part.question for part in parts_of(spec)]
    own = Submission.objects.filter(learner=sitting.user_id, sitting=sitting.pk, **filters)
    programs = own.filter(question__slug__in=slugs, version__type="code").order_by("pk")
    return dict(programs.values_list("question__slug", "pk")) if slugs else {}


def library_to_run(policy: LearnerPolicy, sitting: Sitting, spec: QuestionSpec[Any]) -> Recorded:
    """Takes the program that was last run for each earlier question of the exam."""
    sources = Library(policy, [spec]).sources(spec)
    usual = {s.slug: (s.last_try or UNWRITTEN) if s.missing else s.submission for s in sources}
    return usual | _last_in_sitting(sitting, spec)


def library_to_grade(
    policy: LearnerPolicy, sitting: Sitting, spec: QuestionSpec[Any]
) -> tuple[Recorded, bool]:
    """Takes right answers, or else sample solutions. Also says whether the learner may see all."""
    right = _last_in_sitting(sitting, spec, result__score=1)
    sources = Library(policy, [spec]).sources(spec)
    is_open = all(not source.missing or source.slug in right for source in sources)
    return {source.slug: right.get(source.slug, source.submission) for source in sources}, is_open
