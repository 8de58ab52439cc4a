"""The learner's library: functions from their earlier exercises, which later ones run with.

A program can read any code that runs beside it. So a sample solution replaces a missing function
only where the learner may see that solution anyway.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from kavra_grader.library import Part, signatures
from kavra_grader.program import ProgramSpec, parts_of
from kavra_grader.question import QuestionSpec

from ..courses.models import Question
from ..policy.learner import LearnerPolicy
from ..scoring.marks import latest_right_answer
from ..scoring.work import Work
from ..submissions.models import Submission

# In `Submission.library`, this stands for functions that only say that they are missing.
UNWRITTEN = 0
UNKNOWN = (0, 0, None, Work([], None, []))
STUB = """
def {name}(*arguments, **options):
    raise NotImplementedError("{name}")
"""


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
    last_try: int = UNWRITTEN
    """The learner's last answer, with which a Run makes do while the functions are missing."""
    may_give_up: bool = False
    signatures: tuple[str, ...] = ()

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
    def _earlier(self) -> dict[str, tuple[int, int, dict[str, str] | None, Work]]:
        found = Question.objects.filter(course=self._policy.course, slug__in=self._slugs)
        rows = list(found.values_list("pk", "slug", "lesson", "lesson__title"))
        work = self._policy.work([pk for pk, *_ in rows])
        return {slug: (pk, lesson, title, work[pk]) for pk, slug, lesson, title in rows}

    @cached_property
    def _programs(self) -> set[int]:
        """The ids of the answers that are programs. The question may have had another type."""
        works = [work for *_, work in self._earlier.values()]
        sent = [each.id for work in works for each in work.answers]
        programs = Submission.objects.filter(pk__in=sent, version__type="code")
        return set(programs.values_list("pk", flat=True))

    def sources(self, spec: QuestionSpec[Any]) -> list[LibrarySource]:
        """Returns the sources in the order in which they run, and can be solved."""
        sources, policy = [], self._policy
        for part in parts_of(spec):
            pk, lesson, title, work = self._earlier.get(part.question, UNKNOWN)
            programs = [answer for answer in work.answers if answer.id in self._programs]
            own = latest_right_answer(programs)
            # Nobody can be asked to solve a question that they were not given.
            is_undrawn = pk in policy.undrawn(lesson) and not policy.is_shut(lesson)
            is_open = not own and (is_undrawn or policy.key_open(pk, lesson, solved=work.solved))
            is_missing = not own and not is_open
            source = LibrarySource(
                part.question,
                part.provides,
                url=reverse("answer", args=[policy.course.slug, part.question]),
                lesson_title=title,
                submission=own.id if own else None,
                solution_is_open=is_open,
                is_withheld=is_missing
                and (policy.is_withheld(lesson) or bool(policy.exam(lesson))),
                last_try=programs[-1].id if programs else UNWRITTEN,
                may_give_up=is_missing and bool(pk) and policy.may_give_up(lesson),
            )
            sources.append(source)
        return sources

    def with_signatures(
        self, specs: Mapping[int, QuestionSpec[Any]]
    ) -> dict[int, tuple[LibrarySource, ...]]:
        """Returns each question's sources, with the signatures of the learner's own functions."""
        found = {key: self.sources(spec) for key, spec in specs.items()}
        own = {source.submission for sources in found.values() for source in sources}
        programs = dict(Submission.objects.filter(pk__in=own - {None}).values_list("pk", "answer"))

        def described(source: LibrarySource, part: Part) -> LibrarySource:
            program = (
                "" if source.is_withheld else programs.get(source.submission or 0, part.program)
            )
            return replace(source, signatures=signatures(program, source.functions))

        return {key: tuple(map(described, found[key], parts_of(specs[key]))) for key in specs}


def library_for(
    policy: LearnerPolicy, spec: QuestionSpec[Any], *, is_run: bool = False
) -> dict[str, int | None] | None:
    """Returns the value for `Submission.library`. Raises LibraryIncomplete."""
    sources = Library(policy, [spec]).sources(spec)
    if not is_run and (missing := [source for source in sources if source.missing]):
        raise LibraryIncomplete(missing)
    return {s.slug: s.last_try if s.missing else s.submission for s in sources} or None


def with_recorded_library(
    spec: QuestionSpec[Any], library: dict[str, int | None] | None
) -> QuestionSpec[Any]:
    """Returns the question with the functions that a submission's `library` names.

    Raises LibraryIncomplete if a newer version needs functions that were not recorded.
    """
    if not isinstance(spec, ProgramSpec) or not spec.parts():
        return spec
    needed = [part.question for part in spec.parts()]
    recorded = library or {}
    if not recorded.keys() >= set(needed):
        raise LibraryIncomplete
    own = {slug: number for slug in needed if (number := recorded[slug])}
    programs = dict(Submission.objects.filter(pk__in=own.values()).values_list("pk", "answer"))
    stubs = {
        part.question: "".join(STUB.format(name=name) for name in part.provides)
        for part in spec.parts()
        if recorded[part.question] == UNWRITTEN
    }
    return spec.with_library(stubs | {slug: programs[number] for slug, number in own.items()})
