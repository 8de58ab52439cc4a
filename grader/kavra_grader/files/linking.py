"""Gives each code question its data, its files, and the earlier exercises that it uses."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from kavra_sandbox import LIBRARIES

from ..library import Part
from ..program import ProgramSpec
from ..question import KeyPath, QuestionSpec
from ..question_files import FileInfo
from .assets import UnusableReference, with_advice
from .data import read_data
from .document import Document
from .file_lists import FileFinder
from .validation import suggestion

MAX_PARTS = 100
# Every question is stored with its own copy of its library and data.
MAX_BYTES = 8 * 2**20
MAX_BYTES_IN_ALL = 200 * 2**20


@dataclass(eq=False)
class Exercise:
    """A step that may provide or use functions."""

    document: Document
    lesson: str
    draft: bool
    order: tuple[int, int]
    """Its lesson's position in the course, and its own in the lesson."""
    load: Callable[[], object]
    """Returns its question, or None if that has errors."""

    @property
    def written(self) -> dict[str, Any]:
        step: dict[str, Any] = self.document.data["steps"][self.order[1]]
        return step

    @property
    def provides(self) -> list[str]:
        names = self.written.get("provides")
        return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []

    @property
    def lesson_libraries(self) -> list[str]:
        """The lesson's `libraries`. Reading its header reports any that are unknown."""
        names = self.document.data.get("libraries")
        return [name for name in LIBRARIES if name in names] if isinstance(names, list) else []

    def __str__(self) -> str:
        return f"`{self.written.get('id')}` in {self.document.path.name}"

    def report(self, place: KeyPath, message: str) -> None:
        self.document.report(("steps", self.order[1], *place), message)


@dataclass
class Providers:
    """The exercises that provide each name, in the course's order."""

    known: dict[str, list[Exercise]] = field(default_factory=dict)

    def add(self, exercises: Iterable[Exercise]) -> None:
        for exercise in exercises:
            for name in dict.fromkeys(exercise.provides):
                self.known.setdefault(name, []).append(exercise)
                self.known[name].sort(key=lambda provider: provider.order)

    def of(self, name: str) -> list[Exercise]:
        return self.known.get(name, [])

    def explain_missing(self, name: str) -> str:
        advice = suggestion(name, self.known) or f"; add `provides: [{name}]` to an earlier one"
        return f"no exercise provides `{name}`{advice}"


def _size(part: Part) -> int:
    return len(part.program) + sum(len(text) for _, text in part.data)


class Linker:
    def __init__(self, providers: Providers) -> None:
        self._providers = providers
        self._linked: dict[Exercise, QuestionSpec[Any] | None] = {}
        self._order: dict[Part, tuple[int, int]] = {}
        self._public_files: dict[Part, tuple[FileInfo, ...]] = {}
        self._libraries: dict[Part, tuple[str, ...]] = {}
        self._files = FileFinder()
        self._read = cache(read_data)
        self._room = MAX_BYTES_IN_ALL

    def with_providers(self, providers: Providers) -> Self:
        """Returns a linker with other providers, which shares this one's caches."""
        other = copy(self)
        other._providers = providers
        return other

    def linked(self, exercise: Exercise, depth: int = 0) -> QuestionSpec[Any] | None:
        """Returns the linked question, or None after reporting to its document why that failed."""
        if exercise not in self._linked:
            question = exercise.load()
            if isinstance(question, ProgramSpec) and depth <= MAX_PARTS:
                self._linked[exercise] = self._link(exercise, question, depth)
        return self._linked.setdefault(exercise, None)

    def _link(
        self, exercise: Exercise, question: ProgramSpec, depth: int
    ) -> QuestionSpec[Any] | None:
        faults = list(self._provides_errors(exercise, question))
        data: dict[str, str] = {}
        parts: dict[Part, None] = {}
        for name, path in question.data_paths().items():
            try:
                data[name] = self._read(exercise.document.path.parent, path)
            except UnusableReference as fault:
                message = f"the file `{path[:120]}` {with_advice(fault, 'data/model.json')}"
                faults.append((("data", name), message))
        for index, name in enumerate(question.functions_used()):
            try:
                parts |= dict.fromkeys(self._parts_for(exercise, name, depth))
            except UnusableReference as fault:
                faults.append((("uses", index), str(fault)))
        size = sum(map(_size, parts)) + sum(map(len, data.values()))
        self._room -= size
        if len(parts) > MAX_PARTS or size > MAX_BYTES or (size and self._room < 0):
            limits = f"{MAX_PARTS} exercises and 8 MB for a question, or 200 MB for a course"
            faults.append((("uses",), f"the library and data are over the limit of {limits}"))
        # An earlier exercise's program runs again before this one, and may read its files.
        inherited = (info for part in parts for info in self._public_files[part])
        files, file_faults = self._files.find(question, exercise.document.path.parent, inherited)
        faults += file_faults
        for place, message in faults:
            exercise.report(place, message)
        library = tuple(sorted(parts, key=self._order.__getitem__))
        if faults:
            return None
        offered = [*exercise.lesson_libraries, *(n for p in parts for n in self._libraries[p])]
        return question.linked(library, data, offered).with_files(files, self._files.reader)

    def _provides_errors(
        self, exercise: Exercise, question: ProgramSpec
    ) -> Iterator[tuple[KeyPath, str]]:
        undefined = question.functions_lacking()
        for index, name in enumerate(question.functions_provided()):
            first = next(iter(self._providers.known.get(name, ())), exercise)
            if name in undefined:
                yield ("provides", index), f"the solution does not define `{name}` at top level"
            elif first.order < exercise.order:
                yield ("provides", index), f"{first} provides `{name}` too; rename one"

    def _parts_for(self, exercise: Exercise, name: str, depth: int) -> tuple[Part, ...]:
        if not (found := self._providers.of(name)):
            raise UnusableReference(self._providers.explain_missing(name))
        provider = found[0]
        if provider.order >= exercise.order:
            raise UnusableReference(
                f"`{name}` is provided only later, by {provider}; move that one up"
            )
        if len(found) > 1 and found[1].order < exercise.order:
            raise UnusableReference(f"both {provider} and {found[1]} provide `{name}`; rename one")
        if provider.draft and not exercise.draft:
            advice = "publish that lesson, or make this one a draft"
            raise UnusableReference(
                f"`{name}` is provided by {provider}, which is a draft; {advice}"
            )
        question = self.linked(provider, depth + 1)
        if not isinstance(question, ProgramSpec):
            raise UnusableReference(
                f"`{name}` is provided by {provider}, which has errors; mend it first"
            )
        part = question.as_part(provider.lesson)
        self._order[part] = provider.order
        self._public_files[part] = question.public_file_infos()
        self._libraries[part] = question.libraries_offered()
        return (*question.parts(), part)
