"""Prepares a lesson's steps for its page. An answer key is included only if it may be shown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from html import unescape
from itertools import count
from typing import Any

from django.utils.html import strip_tags
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from kavra_grader.playground import PlaygroundInput
from kavra_grader.program import functions_provided_by, libraries_of, playground_of
from kavra_grader.question import QuestionSpec
from kavra_grader.result import GradeResult
from kavra_grader.shown_figure import show_figure
from kavra_grader.text import Text

from ..answering.library import LibrarySource
from ..answering.outcome import Outcome
from ..scoring.work import Work
from .examples import with_runnable_examples

HEADING = re.compile(r"<h2>(.*?)</h2>", re.DOTALL)


@dataclass(frozen=True)
class AnswerKey:
    """The right answer as Markdown, with the solution's output once that is ready."""

    answer: str
    explanation: Text | None
    sample: GradeResult | None


@dataclass(frozen=True)
class ShownQuestion:
    slug: str
    type: str
    prompt: Text
    hint_count: int
    shown: Any
    runs: bool
    url: str
    version: int
    variant: str = ""
    may_try_another: bool = False
    cache_key: str = ""
    """Set if the question's HTML is the same for everyone who has this key."""
    number: int = 0
    solved: bool = False
    voided: bool = False
    last_submission: int | None = None
    outcome: Outcome | None = None
    opened_hints: tuple[Text, ...] = ()
    draft: str = ""
    """The draft state, as JSON."""
    work: Work | None = None
    outside_assignment: bool = False
    """Whether the question was added after the learner's assignment had closed."""
    sources: tuple[LibrarySource, ...] = ()
    uses: tuple[str, ...] = ()
    """In an exam, the earlier functions stand here and not in `sources`."""
    provides: tuple[str, ...] = ()
    attempts_left: int | None = None
    key: AnswerKey | None = None
    points: float = 0
    rubric_share: float = 0
    ask_url: str = ""
    may_give_up: bool = False
    gave_up: bool = False
    libraries: tuple[str, ...] = ()
    playground_inputs: Mapping[str, PlaygroundInput] | None = None
    playground_is_open: bool = False

    @property
    def counts_as_progress(self) -> bool:
        return not self.voided and self.rubric_share < 1

    @property
    def may_submit(self) -> bool:
        """Later exercises need a function, so past the limit it is taken as practice."""
        return self.attempts_left != 0 or bool(self.provides)

    @property
    def template(self) -> str:
        return f"questions/{self.type}/solve.html"

    @property
    def task_template(self) -> str:
        """What a type that runs programs shows beside its editor."""
        return f"questions/{self.type}/task.html" if self.runs else ""

    @property
    def read_template(self) -> str:
        return f"questions/{self.type}/read.html"

    @property
    def lacks_functions(self) -> bool:
        return any(source.missing for source in self.sources)

    @property
    def sources_to_give_up(self) -> list[str]:
        return [source.url for source in self.sources if source.may_give_up]


@dataclass
class Stage:
    """One screen of the Solve view: some text and figures, and the questions that follow them."""

    steps: list[dict[str, Any]] = field(default_factory=list)
    title: str = ""

    @property
    def questions(self) -> list[ShownQuestion]:
        return [step["question"] for step in self.steps if "question" in step]


def shown_question(
    spec: QuestionSpec[Any], seed: str, url: str, version: int, answer: Any = None
) -> ShownQuestion:
    shown = spec.present(get_language(), seed, answer)
    basics = (spec.id, spec.type, spec.prompt, len(spec.hints), shown, spec.needs_sandbox)
    playground = playground_of(spec)
    return ShownQuestion(
        *basics,
        url,
        version,
        provides=functions_provided_by(spec),
        points=spec.total_points(),
        rubric_share=spec.rubric_share(),
        libraries=libraries_of(spec),
        playground_inputs=playground.inputs if playground else None,
    )


def _prose(html: str, numbers: Iterator[int]) -> dict[str, Any]:
    """Gives each heading of a text step an anchor.

    Anchors are numbered, so they are the same in every language. They contain a colon, which no
    question id can.
    """
    headings = []

    def anchored(found: re.Match[str]) -> str:
        headings.append((f"part:{next(numbers)}", unescape(strip_tags(found[1]))))
        return f'<h2 id="{headings[-1][0]}">{found[1]}</h2>'

    return {"html": mark_safe(HEADING.sub(anchored, html)), "headings": headings}


def with_removed_questions(
    steps: list[dict[str, Any]], questions: Iterable[str]
) -> list[dict[str, Any]]:
    """Appends a step for each question that has left the lesson but still counts."""
    placed = {step.get("question") for step in steps}
    return steps + [{"question": slug} for slug in questions if slug not in placed]


def _shown_steps(
    steps: list[dict[str, Any]], language: str, questions: Mapping[str, ShownQuestion]
) -> Iterator[dict[str, Any]]:
    heading_numbers, question_numbers = count(1), count(1)
    texts = tuple(Text(step["text"]).get(get_language()) for step in steps if "text" in step)
    rendered = iter(with_runnable_examples(texts))
    for step in with_removed_questions(steps, questions):
        if question := questions.get(step.get("question", "")):
            yield {"question": replace(question, number=next(question_numbers))}
        elif "text" in step:
            yield _prose(next(rendered), heading_numbers)
        elif "figure" in step and (
            figure := show_figure(step["figure"], step["data"], language, get_language())
        ):
            yield {"figure": figure}


def lesson_context(
    steps: list[dict[str, Any]], language: str, questions: Mapping[str, ShownQuestion]
) -> dict[str, Any]:
    """Returns a lesson page's context. Each step has `html`, a `figure` or a `question`."""
    stages, shown = [Stage()], list(_shown_steps(steps, language, questions))
    for step in shown:
        if "question" not in step and stages[-1].questions:
            stages.append(Stage())
        stages[-1].steps.append(step)
        if not stages[-1].title and step.get("headings"):
            stages[-1].title = step["headings"][0][1]
    counted = [each.solved for each in questions.values() if each.counts_as_progress]
    return {
        "stages": stages,
        "outline": [heading for step in shown for heading in step.get("headings", ())],
        "figures": sorted({step["figure"].name for step in shown if "figure" in step}),
        "total": len(counted),
        "solved": sum(counted),
    }
