"""A course folder: course.yaml, and a file for each lesson."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from ..question import Id, Spec
from ..text import Text
from .document import Document, read_document
from .folder import is_outline, listed_lessons, yaml_files
from .images import refuse_images
from .lesson import Header, Lesson, LessonReading, load_lesson, read_lesson
from .linking import Linker, Providers
from .markup_limits import within_limits
from .passages import Passage, passages_in, readable_passages
from .problems import LessonError, Problem
from .scan import own_language
from .validation import suggestion, validate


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
    """The lessons that course.yaml lists, in its order."""
    warnings: list[Problem]
    path: Path
    """The path of its course.yaml."""


@dataclass
class CourseReading:
    """As much of a course as could be read. Each lesson's own problems are in its document."""

    document: Document | None = None
    outline: Outline | None = None
    passages: list[Passage] = field(default_factory=list)
    lessons: list[LessonReading] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def course_folder(path: Path) -> Path | None:
    """Returns the course's folder, or None if `path` is a single lesson."""
    return path if path.is_dir() else path.parent if is_outline(path) else None


def _listing_problems(
    course: CourseReading, document: Document, all_read: bool
) -> Iterator[Problem]:
    """Compares course.yaml with the lesson files. Lessons are matched by id, not by file name."""
    found: dict[str, LessonReading] = {}
    for lesson in course.lessons:
        if (first := found.setdefault(lesson.id, lesson)) is not lesson:
            message = f"{first.document.path.name} has the id `{lesson.id}` too; change one"
            yield lesson.document.problem(("id",), message)
    listed: set[str] = set()
    owners: dict[str, str] = {}
    for place, name in listed_lessons(document):
        if name in listed:
            yield document.problem(place, f"`{name}` is listed twice; remove one")
        elif name in found:
            for question, at in found[name].question_ids.items():
                if (owner := owners.setdefault(question, name)) != name:
                    message = f"the lesson `{owner}` has the id `{question}` too; change one"
                    yield found[name].document.problem(at, message)
        elif all_read and not document.is_full:
            message = f"no lesson file has the id `{name}`{suggestion(name, found)}"
            document.report(place, message)
        listed.add(name)
    for name, lesson in found.items():
        if name not in listed and (listed or course.outline):
            message = f"{document.path.name} does not list this lesson; add `{name}` to a section"
            yield lesson.document.problem(("id",), message, "warning")


def _link(course: CourseReading) -> None:
    listed = [name for _, name in listed_lessons(course.document)] if course.document else []
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(listed))}
    providers = Providers()
    linker = Linker(providers)
    # An unlisted lesson counts as coming last.
    found = [(one, one.exercises(ranks.get(one.id, len(ranks)))) for one in course.lessons]
    found.sort(key=lambda pair: ranks.get(pair[0].id, len(ranks)))
    providers.add(e for lesson, exercises in found if lesson.id in ranks for e in exercises)
    for lesson, exercises in found:
        if lesson.id in ranks:
            lesson.link(exercises, linker)
            continue
        # An unlisted lesson may use the course's functions, but provides none to other lessons.
        own = Providers({name: list(known) for name, known in providers.known.items()})
        own.add(exercises)
        lesson.link(exercises, linker.with_providers(own))


def read_course(folder: Path) -> CourseReading:
    course, all_read = CourseReading(), True
    paths = yaml_files(folder)
    if not any(map(is_outline, paths)):
        message = "this file is missing; a course's folder needs it. For one lesson, name its file"
        course.problems.append(Problem(folder / "course.yaml", 1, 1, message))
    for path in paths:
        try:
            document = read_document(path)
        except LessonError as error:
            course.problems += error.problems
            all_read = False
            continue
        if not is_outline(path):
            course.lessons.append(read_lesson(document))
        elif course.document:
            message = f"the folder has {course.document.path.name} too; keep one"
            course.problems.append(document.problem((), message))
        else:
            course.document = document
    if outline_file := course.document:
        data, language = outline_file.data, own_language(outline_file.data)
        course.outline = outline = validate(Outline, data, outline_file, (), language)
        passages = passages_in(outline, ()) if outline else readable_passages(data, (), language)
        course.passages = within_limits(passages, outline_file)
        refuse_images(course.passages, outline_file)
        course.problems += _listing_problems(course, outline_file, all_read)
        course.problems += outline_file.problems
    _link(course)
    return course


def load_course(folder: Path) -> Course:
    return build_course(read_course(folder))


def build_course(course: CourseReading) -> Course:
    """Turns a reading into a course. Raises LessonError with the errors of all its files."""
    errors = [problem for problem in course.problems if problem.level == "error"]
    errors += [problem for reading in course.lessons for problem in reading.document.problems]
    if errors or not course.outline or not course.document:
        raise LessonError(errors)
    found = {reading.id: reading.lesson() for reading in course.lessons}
    lessons = {name: found[name] for _, name in listed_lessons(course.document)}
    return Course(course.outline, lessons, course.problems, course.document.path)


def load_path(path: Path) -> Course | Lesson:
    """Takes a course's folder or its course.yaml, or a lesson file. Raises LessonError."""
    folder = course_folder(path)
    return load_course(folder) if folder else load_lesson(path)
