from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from django.utils.translation import get_language
from pydantic import Field

from kavra_grader.shown_figure import show_figure

from ...answering.library import LibrarySource
from ...courses import models
from ...study import steps
from .common import Schema, localized
from .forms import FORMS, Form
from .submissions import Check


class Sample(Schema):
    """What an exercise's solution gives on the shown inputs."""

    stdout: str
    checks: list[Check]


class Key(Schema):
    answer: str
    """Markdown."""
    explanation: str | None
    """Markdown."""
    sample: Sample | None
    """Only for an exercise, once its solution has been run."""

    @classmethod
    def of(cls, key: steps.AnswerKey) -> Self:
        sample = None
        if ran := key.sample:
            sample = Sample(stdout=ran.stdout, checks=[Check.of(check) for check in ran.checks])
        return cls(answer=key.answer, explanation=localized(key.explanation), sample=sample)


class Need(Schema):
    """An earlier exercise whose functions this one runs with."""

    question: str
    functions: list[str]
    source: Literal["own", "solution", "missing"]
    """While one is `missing`, answers are refused."""

    @classmethod
    def of(cls, source: LibrarySource) -> Self:
        kind = "own" if source.submission else "missing" if source.missing else "solution"
        return cls(question=source.slug, functions=source.functions, source=kind)


class Hint(Schema):
    number: int
    text: str
    """Markdown."""


class Question(Schema):
    id: str
    version: int
    """Changes when the question is edited."""
    prompt: str
    """Markdown."""
    form: Form
    voided: bool
    """It counts for nobody."""
    solved: bool
    attempts_left: int | None
    """Null where no limit is in force."""
    last_submission: int | None
    """The id of your latest submission or run."""
    hint_count: int
    hints: list[Hint]
    """Those that you have opened."""
    needs: list[Need]
    key: Key | None
    """Null while answers are held back from you."""

    @classmethod
    def of(cls, shown: steps.ShownQuestion, key: steps.AnswerKey | None) -> Self:
        return cls(
            id=shown.slug,
            version=shown.version,
            prompt=localized(shown.prompt),
            form=FORMS[shown.type].of(shown.shown),
            voided=shown.voided,
            solved=shown.solved,
            attempts_left=shown.attempts_left,
            last_submission=shown.last_submission,
            hint_count=shown.hint_count,
            hints=[
                Hint(number=at, text=localized(h)) for at, h in enumerate(shown.opened_hints, 1)
            ],
            needs=[Need.of(source) for source in shown.sources],
            key=Key.of(key) if key else None,
        )


class TextStep(Schema):
    kind: Literal["text"] = "text"
    text: str
    """Markdown, with TeX between dollar signs. An image's path is its name under `images/`."""


class FigureStep(Schema):
    """An interactive figure. Only the lesson's page can draw it."""

    kind: Literal["figure"] = "figure"
    title: str
    caption: str
    """Markdown."""


class QuestionStep(Schema):
    kind: Literal["question"] = "question"
    question: Question


Step = Annotated[TextStep | FigureStep | QuestionStep, Field(discriminator="kind")]


def _steps(lesson: models.Lesson, questions: Mapping[str, Question]) -> Iterator[Step]:
    for step in steps.with_removed_questions(lesson.steps, questions):
        if question := questions.get(step.get("question", "")):
            yield QuestionStep(question=question)
        elif "text" in step:
            yield TextStep(text=localized(step["text"]))
        elif "figure" in step and (
            figure := show_figure(step["figure"], step["data"], lesson.language, get_language())
        ):
            yield FigureStep(title=figure.title, caption=figure.caption)


class Lesson(Schema):
    id: str
    title: str
    steps: list[Step]

    @classmethod
    def of(cls, lesson: models.Lesson, questions: Mapping[str, Question]) -> Self:
        return cls(
            id=lesson.slug, title=localized(lesson.title), steps=list(_steps(lesson, questions))
        )
