"""Draws the variants of uploaded questions, keeping those of the published ones."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kavra_grader.context import GradingContext
from kavra_grader.files.lesson import Lesson
from kavra_grader.lesson_variants import pool_of, with_pools
from kavra_grader.variants.pool import Earlier, Pool

from ..courses.models import Question
from ..submissions.models import LearnerVariant, Submission
from .course_update import Files, course_slug, lessons_in


def varied_questions(files: Files) -> Iterator[tuple[Lesson, str]]:
    for lesson in lessons_in(files):
        yield from ((lesson, name) for name, spec in lesson.questions.items() if spec.params)


def _earlier(course: str, slug: str) -> Earlier | None:
    question = Question.objects.filter(course__slug=course, slug=slug).first()
    if not question or not (template := question.version.template):
        return None
    held = LearnerVariant.objects.filter(question=question).values_list("key", flat=True)
    answered = Submission.objects.filter(question=question).values_list("variant", flat=True)
    return Earlier(template, frozenset(held.union(answered)))


def draw_pools(files: Files, into: str, context: GradingContext) -> dict[str, Pool]:
    course = course_slug(files, into)
    return {
        name: pool_of(lesson, name, context, _earlier(course, name))
        for lesson, name in varied_questions(files)
    }


def files_with_pools(files: Files, pools: Mapping[str, Pool]) -> Files:
    if isinstance(files, Lesson):
        return with_pools(files, pools)
    lessons = {name: with_pools(lesson, pools) for name, lesson in files.lessons.items()}
    return replace(files, lessons=lessons)
