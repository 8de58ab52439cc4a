"""The variants of the questions in a lesson file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .context import GradingContext
from .files.lesson import Lesson
from .program import ProgramSpec
from .question import AuthoringError, InvalidAnswer, QuestionSpec
from .question_types import load_question, template_of
from .translation import gettext
from .variants.pool import Earlier, Load, Pool, draw_pool

NO_VARIANT = gettext("`variant` must be a whole number from 0 to {last}.")


def loader(stand_in: QuestionSpec[Any], language: str) -> Load:
    """Returns a function that loads a variant, with the files that the lesson has read."""

    def load(source: dict[str, Any]) -> QuestionSpec[Any]:
        question = load_question(source, language)
        if isinstance(question, ProgramSpec) and isinstance(stand_in, ProgramSpec):
            return question.with_files_of(stand_in)
        return question

    return load


def pool_of(
    lesson: Lesson, question_id: str, context: GradingContext, earlier: Earlier | None = None
) -> Pool:
    template = template_of(lesson.source_of(question_id), lesson.language)
    assert template
    load = loader(lesson.questions[question_id], lesson.language)
    if earlier:
        return draw_pool(template, load, context, earlier)
    return context.cached(f"pool {template.source}", lambda: draw_pool(template, load, context))


def with_pools(lesson: Lesson, pools: Mapping[str, Pool]) -> Lesson:
    """Returns the lesson with these pools in its questions' sources, ready to be stored."""
    own = {name: pool.variants for name, pool in pools.items() if name in lesson.questions}
    return replace(lesson, pools=own)


def variant_of(
    lesson: Lesson, question_id: str, number: object, context: GradingContext
) -> QuestionSpec[Any]:
    """A question without `params` is its own variant 0. Raises InvalidAnswer or AuthoringError."""
    question, variants = lesson.questions[question_id], []
    template = (
        template_of(lesson.source_of(question_id), lesson.language) if question.params else None
    )
    if template:
        pool = pool_of(lesson, question_id, context)
        if not (variants := pool.variants):
            raise AuthoringError(pool.findings[0].message)
    if type(number) is not int or not 0 <= number < max(len(variants), 1):
        raise InvalidAnswer(NO_VARIANT.format(last=max(len(variants) - 1, 0)))
    if not template:
        return question
    return loader(question, lesson.language)(template.source_of(variants[number]))
