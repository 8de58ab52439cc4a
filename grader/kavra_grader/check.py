"""Finds what is wrong with a lesson or a course, by reading it and by running its programs."""

import logging
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from kavra_sandbox import SandboxError

from .context import GradingContext
from .figures import figure_types
from .files.course import Course, CourseReading, build_course, course_folder, read_course
from .files.document import MAX_PROBLEMS, Document, read_document
from .files.lesson import FigureStep, Lesson, LessonReading, Step, inlined, read_lone_lesson
from .files.passages import Passage
from .files.problems import LessonError, Problem
from .files.scan import own_language
from .files.validation import suggestion
from .lesson_variants import loader
from .lint.maths import maths_findings
from .lint.translations import missing_translations
from .lint.waived_warnings import Waivers
from .parallel import Start, context_pool
from .question import Finding, KeyPath, QuestionSpec
from .question_types import question_types
from .variants.pool import Pool, draw_pool
from .variants.template import Template

logger = logging.getLogger(__name__)

# Receives the number of the next lesson, the number of lessons, and the lesson's file.
Progress = Callable[[int, int, Path], None]
# By the index of each readable step, a function that waits for its findings.
Pending = Mapping[int, Callable[[], list[Finding]]]


@dataclass(frozen=True)
class Inspection:
    """What is found without running any program.

    It can be pickled, so another process can make it.
    """

    reading: CourseReading | LessonReading
    text_findings: dict[Path, list[Finding]]
    pools: Mapping[str, Pool] = field(default_factory=dict)
    """By question, the variants that are drawn already, and need not be drawn again."""

    def files(self) -> Course | Lesson:
        """Raises LessonError."""
        read = self.reading
        return build_course(read) if isinstance(read, CourseReading) else read.lesson()


def _text_findings(passages: Sequence[Passage]) -> list[Finding]:
    maths = islice(chain.from_iterable(map(maths_findings, passages)), MAX_PROBLEMS)
    return [*maths, *missing_translations(passages)]


def inspect_path(path: Path) -> Inspection:
    """Raises LessonError where a lone lesson cannot be read at all."""
    folder = course_folder(path)
    read = read_course(folder) if folder else read_lone_lesson(read_document(path))
    parts: list[CourseReading | LessonReading] = [read]
    parts += read.lessons if isinstance(read, CourseReading) else []
    return Inspection(
        read, {p.document.path: _text_findings(p.passages) for p in parts if p.document}
    )


def _step_findings(step: Step, context: GradingContext) -> Iterator[Finding]:
    if isinstance(step, FigureStep) and step.figure not in figure_types():
        message = f"there is no figure `{step.figure}`, so the page leaves this step out"
        message += suggestion(step.figure, figure_types())
        yield Finding((), message, "warning", "unknown-figure")
    elif isinstance(step, QuestionSpec):
        try:
            yield from step.check(context)
        except SandboxError:
            raise
        except Exception as error:
            # The other questions still deserve their check.
            logger.debug("Could not check %s", step.id, exc_info=True)
            yield Finding((), f"Kavra failed to check this question; please report it: {error!r}")


def _start_checks(lesson: LessonReading, start: Start, pools: Mapping[str, Pool]) -> Pending:
    language = own_language(lesson.document.data)

    def findings(index: int, step: Step, context: GradingContext) -> list[Finding]:
        if not isinstance(step, QuestionSpec) or not step.params:
            return list(_step_findings(step, context))
        source, load = inlined(lesson.document.data["steps"][index], step), loader(step, language)
        template = Template(source, language, question_types()[step.type])
        pool = pools.get(step.id) or draw_pool(template, load, context)
        # Every variant is proved. The slower search for weak tests is made on the first.
        first = [load(template.source_of(variant)) for variant in pool.variants[:1]]
        return [*pool.findings, *(found for q in first for found in _step_findings(q, context))]

    return {index: start(partial(findings, index, step)) for index, step in lesson.steps.items()}


def _file_problems(document: Document, inspection: Inspection, steps: Pending) -> list[Problem]:
    waivers = Waivers(document)
    findings = list(inspection.text_findings[document.path])
    failed_scopes: set[KeyPath] = set()
    for index, wait in steps.items():
        for found in wait():
            findings.append(replace(found, place=("steps", index, *found.place)))
            if found.level == "error":
                failed_scopes |= {(), ("steps", index)}
    if document.problems:
        unread = (at for at in document.positions if len(at) == 2 and at[1] not in steps)
        failed_scopes |= {(), *unread}
    problems = [problem for found in findings if (problem := waivers.problem(found))]
    return [*document.problems, *problems, *islice(waivers.unused(failed_scopes), MAX_PROBLEMS)]


def _course_problems(
    course: CourseReading, inspection: Inspection, start: Start, progress: Progress | None
) -> Iterator[Problem]:
    started = [_start_checks(lesson, start, inspection.pools) for lesson in course.lessons]
    problems = set(course.problems)
    if course.document:
        problems.update(_file_problems(course.document, inspection, {}))
    paths = {lesson.document.path for lesson in course.lessons}
    yield from sorted(problem for problem in problems if problem.path not in paths)
    for number, (lesson, steps) in enumerate(zip(course.lessons, started, strict=True), 1):
        if progress:
            progress(number, len(course.lessons), lesson.document.path)
        own = {problem for problem in problems if problem.path == lesson.document.path}
        yield from sorted(own.union(_file_problems(lesson.document, inspection, steps)))


def check_path(
    path: Path,
    context: GradingContext,
    progress: Progress | None = None,
    more: Sequence[GradingContext] = (),
) -> Generator[Problem, None, None]:
    """Yields the problems file by file, in the order of lines.

    `progress` is called only for a course. With `more` contexts, several exercises are checked at
    once. Raises SandboxError if there are programs to run and no sandbox.
    """
    try:
        inspection = inspect_path(path)
    except LessonError as error:
        yield from error.problems
    else:
        yield from check_inspected(inspection, context, progress, more)


def check_inspected(
    inspection: Inspection,
    context: GradingContext,
    progress: Progress | None = None,
    more: Sequence[GradingContext] = (),
) -> Iterator[Problem]:
    """Runs the programs of an inspected lesson or course, and yields all of its problems."""
    with context_pool([context, *more]) as start:
        if isinstance(read := inspection.reading, CourseReading):
            yield from _course_problems(read, inspection, start, progress)
        else:
            yield from sorted(
                set(
                    _file_problems(
                        read.document, inspection, _start_checks(read, start, inspection.pools)
                    )
                )
            )
