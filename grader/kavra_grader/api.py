"""Loading a lesson and grading an answer from Python. This module alone is a public interface."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kavra_sandbox import Sandbox

from .context import GradingContext
from .files.lesson import load_lesson
from .files.problems import LessonError
from .grading import Options, grade_in_lesson

__all__ = ["Grade", "Grader", "Lesson", "LessonError"]


@dataclass(frozen=True, kw_only=True)
class Grade:
    """Only what a learner may see. `feedback` is pairs of a code and a message in Markdown."""

    verdict: str
    score: float | None
    mistake: str | None
    feedback: tuple[tuple[str, str], ...]
    stdout: str
    stderr: str
    line: int | None = None
    """The line of a program on which its fault lies, counted from 1."""


class Lesson:
    """Raises LessonError, whose text has a line for each problem. Loading runs none of its code."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = load_lesson(Path(path))
        self.id: str = self._file.id
        self.question_ids: tuple[str, ...] = tuple(self._file.questions)


class Grader:
    """Holds one sandbox, which starts at the first program. It is for one thread at a time."""

    def __init__(self) -> None:
        self._context = GradingContext(Sandbox())

    def grade(
        self,
        lesson: Lesson,
        question_id: str,
        answer: object,
        *,
        language: str | None = None,
        variant: int = 0,
        pointer: bool = True,
    ) -> Grade:
        """Raises KeyError for an unknown question. A bad answer is the verdict `invalid`."""
        language, options = language or lesson._file.language, Options(variant, pointer)
        result = grade_in_lesson(
            lesson._file, question_id, answer, language, self._context, options
        )
        return Grade(
            verdict=result.verdict.value,
            score=result.score,
            mistake=result.mistake,
            feedback=tuple((item.code, item.message.get(language)) for item in result.feedback),
            stdout=result.stdout,
            stderr=result.stderr,
            line=result.line,
        )

    def close(self) -> None:
        self._context.sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
