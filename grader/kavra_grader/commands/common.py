"""What the commands share: a sandbox to run on, a lesson to load, and a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from kavra_sandbox import Sandbox, SandboxError

from ..context import GradingContext
from ..files.lesson import Lesson, load_lesson
from ..files.problems import LessonError
from ..files.validation import suggestion


@contextmanager
def open_context() -> Iterator[GradingContext]:
    try:
        with Sandbox() as sandbox:
            yield GradingContext(sandbox)
    except SandboxError as error:
        raise click.ClickException(str(error)) from None


def say(text: str) -> None:
    """Prints text, and escapes the characters that the terminal cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def lesson_with_question(path: Path, question: str | None) -> Lesson:
    """Loads a lesson, and exits if it has errors or lacks the question."""
    try:
        lesson = load_lesson(path)
    except LessonError as error:
        sys.exit(str(error))
    if question and question not in lesson.questions:
        advice = suggestion(question, lesson.questions) or f"; it has {', '.join(lesson.questions)}"
        raise click.ClickException(f"The lesson has no question `{question}`{advice}")
    return lesson
