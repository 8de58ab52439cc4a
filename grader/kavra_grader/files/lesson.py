"""Loads one lesson file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator
from pydantic_core import ErrorDetails

from ..figures import figure_types
from ..program import LibraryName, ProgramSpec
from ..question import Id, KeyPath, QuestionSpec, Spec, Waivers
from ..question_types import question_types
from ..text import LANGUAGE, Text
from ..variants.stand_in import Unfilled
from ..variants.template import POOL, Variant
from .document import Document, read_document
from .folder import entries
from .images import read_images
from .linking import Exercise, Linker
from .markup_limits import within_limits
from .passages import Passage, passages_in, readable_passages
from .problems import LessonError
from .scan import exercises_in, lesson_id, own_language
from .sibling_lessons import SiblingProviders
from .validation import suggestion, validate


class Header(Spec):
    """What a lesson file and a course file both start with."""

    format: Literal["1"]
    id: Id
    language: Annotated[str, Field(pattern=f"^{LANGUAGE}$")] = "en"
    title: Text
    waive: Waivers = {}

    @field_validator("title")
    @classmethod
    def _title_is_not_empty(cls, title: Text) -> Text:
        if not title.own.strip():
            raise ValueError("`title` is empty; put it in quotes if it starts with #")
        return title


class LessonFile(Header):
    summary: Text | None = None
    draft: bool = False
    libraries: tuple[LibraryName, ...] = ()
    steps: Annotated[list[Any], Field(min_length=1)]


class TextStep(Spec):
    text: Text
    waive: Waivers = {}


class FigureStep(Spec):
    figure: Id
    data: dict[str, Any] = {}
    waive: Waivers = {}


Step = TextStep | FigureStep | QuestionSpec[Any]


@dataclass(frozen=True)
class Lesson:
    id: str
    language: str
    title: Text
    steps: tuple[Step, ...]
    document: Document
    draft: bool = False
    images: dict[str, bytes] = field(default_factory=dict)
    """The images' bytes, by their URL-decoded path from the lesson's folder."""
    summary: Text | None = None
    pools: dict[str, list[Variant]] = field(default_factory=dict)
    """The variants of questions with `params`, once they are drawn."""

    @property
    def questions(self) -> dict[str, QuestionSpec[Any]]:
        return {step.id: step for step in self.steps if isinstance(step, QuestionSpec)}

    def source_of(self, question_id: str) -> dict[str, Any]:
        """The question as its author wrote it, with its library and data inlined."""
        ids = [step.id if isinstance(step, QuestionSpec) else None for step in self.steps]
        written = self.document.data["steps"][ids.index(question_id)]
        pool = [variant.as_json() for variant in self.pools.get(question_id, ())]
        return inlined(written, self.questions[question_id]) | ({POOL: pool} if pool else {})


def inlined(written: dict[str, Any], question: QuestionSpec[Any]) -> dict[str, Any]:
    if not isinstance(question, ProgramSpec):
        return {**written}
    return {**written, **question.inlined(), **question.inlined_files()}


@dataclass
class LessonReading:
    """As much of a lesson as could be read. The errors are in `document.problems`."""

    document: Document
    id: str
    header: LessonFile | None
    steps: dict[int, Step] = field(default_factory=dict)
    question_ids: dict[str, KeyPath] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)

    def exercises(self, rank: int) -> list[Exercise]:
        return exercises_in(self.document, rank, self.steps.get)

    def link(self, exercises: list[Exercise], linker: Linker) -> None:
        for exercise in exercises:
            if question := linker.linked(exercise):
                self.steps[exercise.order[1]] = question
            else:
                self.steps.pop(exercise.order[1], None)

    def lesson(self) -> Lesson:
        """Returns the lesson. Raises LessonError if reading found any problem."""
        if not (head := self.header) or self.document.problems:
            raise LessonError(self.document.problems)
        steps = tuple(self.steps.values())
        details = (self.document, head.draft, self.images, head.summary)
        return Lesson(head.id, head.language, head.title, steps, *details)


def _question(
    kind: type[QuestionSpec[Any]], data: Any, document: Document, place: KeyPath, language: str
) -> QuestionSpec[Any] | None:
    """A key with a placeholder may make sense only once it has its value, which `check` draws."""
    if not data.get("params") or issubclass(kind, ProgramSpec):
        return validate(kind, data, document, place, language)

    def awaits_value(error: ErrorDetails) -> bool:
        is_data = kind.content_at(data, error["loc"] or ("",)) == "data"
        return is_data and "{{" in str(error["input"])

    before = len(document.problems)
    question = validate(kind, data, document, place, language, awaits_value)
    if question or len(document.problems) > before:
        return question
    return validate(Unfilled, data, document, place, language)


def _step(data: Any, document: Document, place: KeyPath, language: str) -> Step | None:
    if not isinstance(data, dict) or data.keys().isdisjoint(("id", "type", "prompt")):
        if isinstance(data, dict) and "figure" in data:
            return validate(FigureStep, data, document, place, language)
        return validate(TextStep, data, document, place, language)
    types, name = question_types(), data.get("type")
    if isinstance(name, str) and name in types:
        return _question(types[name], data, document, place, language)
    advice = suggestion(str(name), types) or f"; the types are {', '.join(types)}"
    message = f"unknown type `{name}`" if name else "`type` is missing"
    document.report((*place, "type"), message + advice)
    return None


def _figure_passages(
    step: FigureStep, document: Document, place: KeyPath, language: str
) -> list[Passage]:
    """Validates a figure's data, and returns its texts. The step keeps the data as written."""
    if not step.data or not (kind := figure_types().get(step.figure)):
        return []
    place = (*place, "data")
    return list(passages_in(validate(kind, step.data, document, place, language), place))


def read_lesson(document: Document) -> LessonReading:
    data, language = document.data, own_language(document.data)
    header = validate(LessonFile, data, document, (), language)
    reading = LessonReading(document, lesson_id(document), header)
    reading.passages += readable_passages(data, (), language)
    for index, entry in entries(data, "steps"):
        if document.is_full:
            break
        place = ("steps", index)
        if step := _step(entry, document, place, language):
            reading.steps[index] = step
        reading.passages += (
            passages_in(step, place)
            if step and not isinstance(step, Unfilled)
            else readable_passages(entry, place, language)
        )
        if isinstance(step, FigureStep):
            reading.passages += _figure_passages(step, document, place, language)
        if isinstance(entry, dict) and isinstance(name := entry.get("id"), str):
            if name in reading.question_ids:
                document.report((*place, "id"), f"the id `{name}` stands twice; change one")
            reading.question_ids.setdefault(name, (*place, "id"))
    reading.passages = within_limits(reading.passages, document)
    reading.images = read_images(reading.passages, document)
    return reading


def read_lone_lesson(document: Document) -> LessonReading:
    """Reads one lesson.

    The functions that it uses come from itself, or from the course beside it.
    """
    reading = read_lesson(document)
    providers, exercises = SiblingProviders(document.path, reading.id), reading.exercises(0)
    providers.add(exercises)
    reading.link(exercises, Linker(providers))
    return reading


def load_lesson(path: Path) -> Lesson:
    return read_lone_lesson(read_document(path)).lesson()
