"""The learner's library: functions from their earlier exercises, which later ones run with.

A program can read any code that runs beside it. So a sample solution replaces a missing function
only where the learner may see that solution anyway.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from kavra_grader.program import ProgramSpec, parts_of
from kavra_grader.question import QuestionSpec

from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..scoring.marks import is_right, latest_right_answer
from ..scoring.work import Work
from ..submissions.models import Submission


@dataclass(frozen=True)
class LibrarySource:
    """An earlier exercise whose functions a question needs, and the learner's state in it."""

    slug: str
    functions: tuple[str, ...]
    url: str
    lesson_title: dict[str, str] | None
    submission: int | None
    solution_is_open: bool
    is_withheld: bool = False
    """The functions are missing, and their lesson is not open to this learner."""

    @property
    def missing(self) -> bool:
        return not self.submission and not self.solution_is_open


class LibraryIncomplete(Exception):
    def __init__(self, missing: Iterable[LibrarySource] = ()) -> None:
        self.missing = list(missing)


class Library:
    """Finds the library sources of some questions in a fixed number of queries."""

    def __init__(self, policy: LearnerPolicy, specs: Iterable[QuestionSpec[Any]]) -> None:
        self._policy = policy
        self._slugs = {part.question for spec in specs for part in parts_of(spec)}

    @cached_property
    def _earlier(self) -> dict[str, tuple[int, dict[str, str], Work]]:
        found = Question.objects.filter(course=self._policy.course, slug__in=self._slugs)
        rows = list(found.values_list("pk", "slug", "lesson", "lesson__title"))
        work = self._policy.work([pk for pk, *_ in rows])
        return {slug: (lesson, title, work[pk]) for pk, slug, lesson, title in rows}

    @cached_property
    def _programs(self) -> set[int]:
        """The ids of right answers that are programs. The question may have had another type."""
        works = [work for *_, work in self._earlier.values()]
        right = [each.id for work in works for each in work.answers if is_right(each.score)]
        programs = Submission.objects.filter(pk__in=right, version__type="code")
        return set(programs.values_list("pk", flat=True))

    def sources(self, spec: QuestionSpec[Any]) -> list[LibrarySource]:
        """Returns the sources in the order in which they run, and can be solved."""
        sources, policy = [], self._policy
        for part in parts_of(spec):
            lesson, title, work = self._earlier.get(part.question, (0, None, Work([], None, [])))
            own = latest_right_answer(
                answer for answer in work.answers if answer.id in self._programs
            )
            is_open = not own and policy.answers_open(lesson, solved=work.solved)
            source = LibrarySource(
                part.question,
                part.provides,
                url=reverse("answer", args=[policy.course.slug, part.question]),
                lesson_title=title,
                submission=own.id if own else None,
                solution_is_open=is_open,
                is_withheld=not own and not is_open and policy.is_withheld(lesson),
            )
            sources.append(source)
        return sources


def library_for(policy: LearnerPolicy, spec: QuestionSpec[Any]) -> dict[str, int | None] | None:
    """Returns the value for `Submission.library`. Raises LibraryIncomplete."""
    sources = Library(policy, [spec]).sources(spec)
    if missing := [source for source in sources if source.missing]:
        raise LibraryIncomplete(missing)
    return {source.slug: source.submission for source in sources} or None


def with_recorded_library(spec: QuestionSpec[Any], submission: Submission) -> QuestionSpec[Any]:
    """Returns the question with the functions that the submission recorded.

    Raises LibraryIncomplete if a newer version needs functions that were not recorded.
    """
    if not isinstance(spec, ProgramSpec) or not spec.parts():
        return spec
    needed = [part.question for part in spec.parts()]
    recorded: dict[str, int | None] = submission.library or {}
    if not recorded.keys() >= set(needed):
        raise LibraryIncomplete
    own = {slug: number for slug in needed if (number := recorded[slug])}
    programs = dict(Submission.objects.filter(pk__in=own.values()).values_list("pk", "answer"))
    return spec.with_library({slug: programs[number] for slug, number in own.items()})
