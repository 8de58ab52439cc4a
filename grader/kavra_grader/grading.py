"""Parses and grades a raw answer, and turns any failure into a result."""

import json
import logging
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from kavra_sandbox import Sandbox, SandboxError

from .context import GradingContext
from .files.lesson import Lesson
from .lesson_variants import variant_of
from .pointer import UNHURRIED_SECONDS
from .program import ProgramSpec
from .question import AuthoringError, InvalidAnswer, QuestionSpec
from .result import GradeResult
from .translation import gettext

logger = logging.getLogger(__name__)

ANSWER_BYTES = 64 * 1024
# Control characters. Each takes six bytes in JSON, so it counts six times towards the limit.
CONTROLS = re.compile(r"[\0-\x08\v\f\x0e-\x1f]")
TOO_LONG = gettext("This answer is over the limit of 64 KB.")
BROKEN_TEXT = gettext("This answer holds a broken character. Type it again rather than pasting it.")
UNREADABLE = gettext("This answer is not in a form that the question takes.")


def parse_answer(question: QuestionSpec[Any], raw: object, language: str) -> Any:
    """Checks the answer's size and encoding, and parses it. Raises InvalidAnswer."""
    try:
        size = len((raw if isinstance(raw, str) else json.dumps(raw, ensure_ascii=False)).encode())
    except UnicodeEncodeError:
        raise InvalidAnswer(BROKEN_TEXT) from None
    except (RecursionError, TypeError, ValueError):
        raise InvalidAnswer(UNREADABLE) from None
    if size <= ANSWER_BYTES and isinstance(raw, str):
        size += 5 * len(CONTROLS.findall(raw))
    if size > ANSWER_BYTES:
        raise InvalidAnswer(TOO_LONG)
    return question.parse(raw, language)


def grade_without_sandbox(question: QuestionSpec[Any], answer: Any, language: str) -> GradeResult:
    """Grades a question that runs no code.

    A sandbox starts only at its first job, so none starts.
    """
    return question.grade(answer, language, GradingContext(Sandbox()))


def _as_result(question_id: str, grade: Callable[[], GradeResult]) -> GradeResult:
    try:
        return grade()
    except InvalidAnswer as error:
        return GradeResult.invalid(error.message, error.code, error.line)
    except (SandboxError, AuthoringError) as error:
        logger.error("Could not grade %s: %s", question_id, error)
    except Exception:
        logger.exception("Could not grade %s", question_id)
    return GradeResult.failed()


def grade_answer(
    question: QuestionSpec[Any], raw: object, language: str, context: GradingContext
) -> GradeResult:
    return _as_result(
        question.id,
        lambda: question.grade(parse_answer(question, raw, language), language, context),
    )


def _with_pointer(
    question: QuestionSpec[Any], answer: object, result: GradeResult, context: GradingContext
) -> GradeResult:
    """Adds the faulty line, if a search finds one. A search that fails costs only the line."""
    if not question.may_point(result):
        return result
    try:
        pointer = question.point(answer, result, context, UNHURRIED_SECONDS)
    except Exception:
        logger.exception("Could not search an answer to %s", question.id)
        return result
    return pointer.added_to(result) if pointer else result


class Options(NamedTuple):
    variant: object = 0
    pointer: bool = True
    library: Mapping[str, str] = {}
    """The learner's programs for earlier exercises, by question id."""


def grade_in_lesson(
    lesson: Lesson,
    question_id: str,
    raw: object,
    language: str,
    context: GradingContext,
    options: Options,
) -> GradeResult:
    """Grades an answer to a question of a lesson file. Raises KeyError for an unknown question."""

    def grade() -> GradeResult:
        question = variant_of(lesson, question_id, options.variant, context)
        if isinstance(question, ProgramSpec):
            question = question.with_library(options.library)
        result = grade_answer(question, raw, language, context)
        return _with_pointer(question, raw, result, context) if options.pointer else result

    return _as_result(lesson.questions[question_id].id, grade)
