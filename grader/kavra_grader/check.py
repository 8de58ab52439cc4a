"""Finds what is wrong with a lesson or a course, by reading it and by running its programs."""

from collections.abc import Iterator
from pathlib import Path

from .bench import Bench
from .files.course import load_course
from .files.lesson import FigureStep, Lesson, load_lesson
from .files.problems import LessonError, Problem
from .question import Question


def _lesson_problems(lesson: Lesson, bench: Bench) -> Iterator[Problem]:
    for index, step in enumerate(lesson.steps):
        if isinstance(step, FigureStep):
            message = f"there is no figure `{step.figure}`, so the page leaves this step out"
            yield lesson.document.problem(("steps", index), message, "warning")
        elif isinstance(step, Question):
            for found in step.check(bench):
                place = ("steps", index, *found.place)
                yield lesson.document.problem(place, found.message, found.level)


def check_path(path: Path, bench: Bench) -> Iterator[Problem]:
    """Raises SandboxError if there are programs to run and nowhere to run them."""
    try:
        if path.is_dir() or path.stem == "course":
            course = load_course(path if path.is_dir() else path.parent)
            yield from course.warnings
            lessons = list(course.lessons.values())
        else:
            lessons = [load_lesson(path)]
    except LessonError as error:
        yield from error.problems
        return
    for lesson in lessons:
        yield from _lesson_problems(lesson, bench)
