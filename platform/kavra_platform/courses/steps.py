"""A lesson as one learner sees it. Nothing here holds a key, so no template can print one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from kavra_grader.question import Question as Spec
from kavra_grader.text import Text

from ..accounts.models import User
from ..submissions.models import Submission
from ..submissions.outcome import Outcome, outcome_of
from ..submissions.progress import best_scores, latest_submissions
from .models import Lesson, Question


@dataclass(frozen=True)
class ShownQuestion:
    slug: str
    template: str
    prompt: Text
    hints: tuple[Text, ...]
    shown: Any
    runs: bool
    url: str
    version: int
    number: int = 0
    solved: bool = False
    voided: bool = False
    outcome: Outcome | None = None


def shown_question(
    spec: Spec[Any], seed: str, url: str, version: int, answer: Any = None
) -> ShownQuestion:
    shown = spec.present(get_language(), seed, answer)
    template = f"questions/{spec.type}.html"
    return ShownQuestion(
        spec.id, template, spec.prompt, spec.hints, shown, spec.needs_sandbox, url, version
    )


def page_of(steps: list[dict[str, Any]], questions: Mapping[str, ShownQuestion]) -> dict[str, Any]:
    """The context of a lesson page. Each of its steps has a `text` or a `question`."""
    shown, number = [], 0
    for step in steps:
        if question := questions.get(step.get("question", "")):
            number += 1
            shown.append({"question": replace(question, number=number)})
        elif "text" in step:
            shown.append(step)
    counted = [question.solved for question in questions.values() if not question.voided]
    return {"steps": shown, "total": len(counted), "solved": sum(counted)}


def _for_learner(
    question: Question, lesson: Lesson, learner: User | None, latest: Submission | None
) -> ShownQuestion:
    version = question.version
    # Keyed, so that a learner cannot work out which arrangements the shuffle passed over.
    seed = salted_hmac("shuffle", f"{learner and learner.pk}:{question.pk}").hexdigest()
    latest = latest if latest and latest.version.type == version.type else None
    url = reverse("answer", args=[lesson.course.slug, question.slug])
    shown = shown_question(version.spec, seed, url, version.pk, latest and latest.answer)
    return replace(shown, voided=question.voided, outcome=outcome_of(latest) if latest else None)


def lesson_page(lesson: Lesson, learner: User | None) -> dict[str, Any]:
    questions = list(Question.live.filter(lesson=lesson))
    latest = latest_submissions(learner, lesson) if learner else {}
    scores = best_scores([learner] if learner else [], [question.pk for question in questions])
    solved = {question for (_, question), score in scores.items() if score >= 1}
    shown = {
        q.slug: replace(_for_learner(q, lesson, learner, latest.get(q.pk)), solved=q.pk in solved)
        for q in questions
    }
    return page_of(lesson.steps, shown)
