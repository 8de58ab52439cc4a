"""A lesson as one learner sees it. Nothing here holds a key, so no template can print one."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from kavra_grader.text import Text

from ..accounts.models import User
from ..submissions.models import Submission
from ..submissions.outcome import Outcome, outcome_of
from ..submissions.progress import latest_submissions, solved_questions
from . import access
from .models import Lesson, Question


@dataclass(frozen=True)
class ShownQuestion:
    slug: str
    number: int
    version: int
    template: str
    url: str
    prompt: Text
    hints: tuple[Text, ...]
    shown: Any
    runs: bool
    solved: bool
    outcome: Outcome | None


def _shown(
    question: Question,
    number: int,
    lesson: Lesson,
    learner: User | None,
    latest: Submission | None,
    solved: bool,
) -> ShownQuestion:
    version, spec = question.version, question.version.spec
    # Keyed, so that a learner cannot work out which arrangements the shuffle passed over.
    seed = salted_hmac("shuffle", f"{learner and learner.pk}:{question.pk}").hexdigest()
    latest = latest if latest and latest.version.type == version.type else None
    return ShownQuestion(
        slug=question.slug,
        number=number,
        version=version.pk,
        template=f"questions/{version.type}.html",
        url=reverse("answer", args=[lesson.course.slug, question.slug]),
        prompt=spec.prompt,
        hints=spec.hints,
        shown=spec.present(get_language(), seed, latest.answer if latest else None),
        runs=spec.needs_sandbox,
        solved=solved,
        outcome=outcome_of(latest) if latest else None,
    )


def lesson_steps(lesson: Lesson, learner: User | None) -> list[dict[str, Any]]:
    """Each step has a `text` or a `question`."""
    questions = {question.slug: question for question in access.questions().filter(lesson=lesson)}
    latest = latest_submissions(learner, lesson) if learner else {}
    solved = solved_questions(learner, lesson) if learner else set()
    steps, number = [], 0
    for step in lesson.steps:
        if question := questions.get(step.get("question")):
            number += 1
            mine = latest.get(question.pk)
            shown = _shown(question, number, lesson, learner, mine, question.pk in solved)
            steps.append({"question": shown})
        elif "text" in step:
            steps.append(step)
    return steps
