"""A course folder: course.yaml, and a file for each lesson."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from ..question import Id, Spec
from ..text import Text
from .document import Document, read_document
from .lesson import Header, Lesson, lesson_from, own_language
from .problems import LessonError, Problem
from .schema import suggestion, validate

SUFFIXES = (".yaml", ".yml")


class Section(Spec):
    title: Text
    level: Literal["beginner", "intermediate", "advanced"]
    lessons: tuple[Id, ...]


class Outline(Header):
    summary: Text
    sections: Annotated[tuple[Section, ...], Field(min_length=1)]


@dataclass(frozen=True)
class Course:
    outline: Outline
    lessons: dict[str, Lesson]
    """Those that the outline lists, in its order."""
    warnings: list[Problem]


def _read_lessons(paths: list[Path], problems: list[Problem]) -> dict[str, Lesson | None]:
    """By the id inside each file, so that its name is free. A faulty lesson is None."""
    lessons: dict[str, Lesson | None] = {}
    for path in paths:
        name = path.stem
        try:
            document = read_document(path)
            name = str(document.data.get("id", name)) if isinstance(document.data, dict) else name
            if name in lessons:
                problems.append(document.problem(("id",), f"another file has the id `{name}`"))
            lessons[name] = lesson_from(document)
        except LessonError as error:
            problems += error.problems
            lessons[name] = None
    return lessons


def _listed(
    outline: Outline, document: Document, found: dict[str, Lesson | None], problems: list[Problem]
) -> dict[str, Lesson]:
    lessons: dict[str, Lesson] = {}
    owners: dict[str, str] = {}
    for number, section in enumerate(outline.sections):
        for index, name in enumerate(section.lessons):
            place = ("sections", number, "lessons", index)
            if name in lessons:
                problems.append(document.problem(place, f"`{name}` is listed twice"))
            elif name not in found:
                message = f"no lesson file has the id `{name}`{suggestion(name, found)}"
                problems.append(document.problem(place, message))
            elif lesson := found[name]:
                lessons[name] = lesson
                for question in lesson.questions:
                    if owners.setdefault(question, name) != name:
                        message = f"the lesson `{owners[question]}` has the id `{question}` too"
                        at = (*lesson.place_of(question), "id")
                        problems.append(lesson.document.problem(at, message))
    return lessons


def load_course(folder: Path) -> Course:
    """Raises LessonError with the problems of all its files."""
    paths = sorted(p for p in folder.glob("*") if p.suffix.lower() in SUFFIXES and p.name[0] != ".")
    outline_path = next((path for path in paths if path.stem == "course"), folder / "course.yaml")
    problems: list[Problem] = []
    found = _read_lessons([path for path in paths if path != outline_path], problems)
    try:
        document = read_document(outline_path)
    except LessonError as error:
        raise LessonError(problems + error.problems) from None
    outline = validate(Outline, document.data, document, (), own_language(document.data))
    lessons = _listed(outline, document, found, problems) if outline else {}
    if not outline or problems or document.problems:
        raise LessonError(problems + document.problems)
    warnings = [
        lesson.document.problem(("id",), "course.yaml does not list this lesson", "warning")
        for name, lesson in found.items()
        if lesson and name not in lessons
    ]
    return Course(outline, lessons, warnings)
