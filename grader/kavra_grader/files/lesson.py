"""One lesson file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from ..kinds import question_types
from ..question import Id, Place, Question, Spec
from ..text import LANGUAGE, Text
from .document import Document, read_document
from .problems import LessonError
from .schema import suggestion, validate


class Header(Spec):
    """What a lesson file and a course file both start with."""

    format: Literal["1"]
    id: Id
    language: Annotated[str, Field(pattern=f"^{LANGUAGE}$")] = "en"
    title: Text


class _LessonFile(Header):
    steps: Annotated[list[Any], Field(min_length=1)]


class TextStep(Spec):
    text: Text


class FigureStep(Spec):
    figure: Id
    data: dict[str, Any] = {}


Step = TextStep | FigureStep | Question[Any]


@dataclass(frozen=True)
class Lesson:
    id: str
    language: str
    title: Text
    steps: tuple[Step, ...]
    document: Document

    @property
    def questions(self) -> dict[str, Question[Any]]:
        return {step.id: step for step in self.steps if isinstance(step, Question)}

    def place_of(self, question_id: str) -> Place:
        ids = [step.id if isinstance(step, Question) else None for step in self.steps]
        return ("steps", ids.index(question_id))

    def source_of(self, question_id: str) -> dict[str, Any]:
        """The question as its author wrote it."""
        return dict(self.document.data["steps"][self.place_of(question_id)[1]])


def own_language(data: Any) -> str:
    language = data.get("language") if isinstance(data, dict) else None
    return language if isinstance(language, str) else "en"


def _step(data: Any, document: Document, place: Place, language: str) -> Step | None:
    if not isinstance(data, dict) or data.keys().isdisjoint(("id", "type", "prompt")):
        if isinstance(data, dict) and "figure" in data:
            return validate(FigureStep, data, document, place, language)
        return validate(TextStep, data, document, place, language)
    types, name = question_types(), data.get("type")
    if isinstance(name, str) and name in types:
        return validate(types[name], data, document, place, language)
    mend = suggestion(str(name), types) or f"; the types are {', '.join(types)}"
    message = f"unknown type `{name}`" if name else "`type` is missing"
    document.problems.append(document.problem((*place, "type"), message + mend))
    return None


def lesson_from(document: Document) -> Lesson:
    """Raises LessonError with every problem that reading alone can find."""
    data, language = document.data, own_language(document.data)
    header = validate(_LessonFile, data, document, (), language)
    written = data.get("steps") if isinstance(data, dict) else None
    steps, ids = [], set()
    for index, entry in enumerate(written if isinstance(written, list) else ()):
        if step := _step(entry, document, ("steps", index), language):
            steps.append(step)
        if isinstance(entry, dict) and isinstance(name := entry.get("id"), str):
            if name in ids:
                message = f"the id `{name}` stands twice"
                document.problems.append(document.problem(("steps", index, "id"), message))
            ids.add(name)
    if not header or document.problems:
        raise LessonError(document.problems)
    return Lesson(header.id, header.language, header.title, tuple(steps), document)


def load_lesson(path: Path) -> Lesson:
    return lesson_from(read_document(path))
