"""The keys of a code question."""

import json
import keyword
import re
import symtable
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from kavra_sandbox import Limits, with_dependencies

from ...compare.output import Comparison
from ...library import Part
from ...program import LibraryName, ProgramSpec
from ...question import INTERNAL_FIELD, AuthoringError, Id, Points, Rubric, RubricItem, Spec
from ...text import Text
from ...translation import gettext

# A call that gives None stands for the figures that are open, which are then the program's.
FIGURE_CALL = "None  # the figures"
IMPORTS_PLOTTING = re.compile(r"(?m)^(?:import|from) .*\b(?:matplotlib|pandas|sklearn)\b")
DRAWS = re.compile(r"\b(?:plt|pyplot)\.\w+\(|\.(?:plot|hist|boxplot)[(.]|Display\.from_")
FIGURE, OTHER_FIGURES = gettext("Your figure"), gettext("Your figure for other inputs")


def _python_name(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"`{name}` is not a Python name")
    return name


def _is_dotted(name: str) -> bool:
    return all(part.isidentifier() and not keyword.iskeyword(part) for part in name.split("."))


def _exception_name(name: str) -> str:
    if not _is_dotted(name):
        raise ValueError("`raises` takes the name of one exception, such as ValueError")
    return name


def _rule(rule: str) -> str:
    if not _is_dotted(rule.removeprefix(".")) or (rule.startswith(".") and "." in rule[1:]):
        forms = "loops, a built-in (sorted), a method (.sort) or a name (numpy.linalg.inv)"
        raise ValueError(f"`{rule[:80]}` cannot be forbidden; write {forms}")
    return rule


@lru_cache(maxsize=1024)
def _fitted(compare: Comparison, solution: str, inputs: str) -> Comparison:
    return compare.for_solution(solution, inputs)


Name = Annotated[str, AfterValidator(_python_name)]
Source = Annotated[str, Field(pattern=r"\S")]
Names = Annotated[tuple[Name, ...], Field(max_length=50)]
Kind = dict[Name, Source]
Kinds = Annotated[tuple[Kind, ...], Field(max_length=20)]


class Test(Spec):
    """One call that is made after the program, and how its result is judged."""

    name: Text
    call: Source
    setup: str = ""
    run: str = ""
    raises: Annotated[str, AfterValidator(_exception_name)] | None = None
    check: str = ""
    compare: Comparison | None = None
    hidden: bool = False
    points: Points = 1
    unchanged: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _one_way_to_judge(self) -> Self:
        ways = [key for key in ("raises", "check", "compare") if getattr(self, key)]
        if len(ways) > 1:
            message = f"`{ways[0]}` judges this test, so `{ways[1]}` would do nothing; remove one"
            raise AuthoringError(message, ways[1])
        return self

    @property
    def source(self) -> str:
        """All of the test's code that runs in the learner's process."""
        return f"{self.run}\n{self.call.strip()}"


class AuthorsMistake(Spec):
    id: Id
    replace: tuple[Annotated[str, Field(min_length=1)], str]
    say: Text


class RunLimits(Spec):
    seconds: Annotated[float, Field(gt=0, le=30)] = 2
    memory_mb: Annotated[int, Field(ge=1, le=1024)] = 256

    def for_sandbox(self) -> Limits:
        return Limits(self.seconds, self.memory_mb)


class CodeSpec(ProgramSpec):
    starter: Text = Text({"en": ""})
    solution: Source
    expected: str | None = None
    vary: Kinds = ()
    compare: Comparison = Comparison()
    tests: Annotated[tuple[Test, ...], Field(max_length=100, validate_default=True)] = ()
    mistakes: Annotated[tuple[AuthorsMistake, ...], Field(max_length=50)] = ()
    forbid: Annotated[tuple[Annotated[str, AfterValidator(_rule)], ...], Field(max_length=50)] = ()
    limits: RunLimits = RunLimits()
    rubric: Rubric = ()
    libraries: tuple[LibraryName, ...] = ()
    provides: Names = ()
    uses: Names = ()
    data: Annotated[dict[Name, Source], Field(max_length=10)] = {}

    # Loading a lesson fills these two in, and a stored question carries them along.
    library: SkipJsonSchema[tuple[Part, ...]] = Field((), alias="_library", title=INTERNAL_FIELD)
    inlined_data: SkipJsonSchema[dict[str, str]] = Field({}, alias="_data", title=INTERNAL_FIELD)
    # Private, so that no dump, and thus no key of a cache, depends on the learner.
    _own_programs: Mapping[str, str] = PrivateAttr({})

    @field_validator("library", "inlined_data", mode="before")
    @classmethod
    def _not_for_authors(cls, value: Any, info: ValidationInfo) -> Any:
        if not (info.context or {}).get("stored"):
            raise ValueError("this key is Kavra's own; write `uses` or `data`")
        return value

    @field_validator("vary", mode="before", json_schema_input_type=Kind | Kinds)
    @classmethod
    def _one_kind_alone(cls, value: Any) -> Any:
        return [value] if isinstance(value, dict) else value

    @field_validator("tests")
    @classmethod
    def _inherit_compare(cls, tests: tuple[Test, ...], info: ValidationInfo) -> tuple[Test, ...]:
        """Fills in the keys that a test's `compare` leaves to the question's."""
        outer = info.data.get("compare", Comparison())
        return tuple(
            test.model_copy(update={"compare": outer.merged(test.compare)})
            if test.compare
            else test
            for test in tests
        )

    @field_validator("tests")
    @classmethod
    def _figure_tests(cls, tests: tuple[Test, ...], info: ValidationInfo) -> tuple[Test, ...]:
        """A solution that draws, and has no tests, is graded by its figures."""
        solution = info.data.get("solution", "")
        if tests or not (DRAWS.search(solution) and IMPORTS_PLOTTING.search(solution)):
            return tests
        shown = Test(name=FIGURE, call=FIGURE_CALL)
        hidden = Test(name=OTHER_FIGURES, call=FIGURE_CALL, hidden=True)
        return (shown, hidden) if info.data.get("vary") else (shown,)

    @model_validator(mode="after")
    def _validate(self) -> Self:
        for index, kind in enumerate(self.vary):
            if all(name.startswith("_") for name in kind):
                raise AuthoringError(
                    "`vary` needs a name that does not start with `_`", "vary", index
                )
        if self.params and self.provides:
            message = "later exercises need the same function from everyone; remove `params`"
            raise AuthoringError(message, "provides")
        ids = [mistake.id for mistake in self.mistakes]
        for index, mistake in enumerate(self.mistakes):
            if mistake.id in ids[:index]:
                raise AuthoringError(f"the id `{mistake.id}` stands twice", "mistakes", index, "id")
        seen: dict[str, str] = {}
        for key in ("provides", "uses", "data"):
            for index, name in enumerate(getattr(self, key)):
                if name in seen:
                    message = f"`{name}` stands under `{seen[name]}` already; remove one"
                    raise AuthoringError(message, key, name if key == "data" else index)
                seen[name] = key
        return self

    def comparison(self, test: int | None = None) -> Comparison:
        """Returns the comparison for the test at this index, or for the program's output."""
        inputs = "\n".join(source for kind in self.vary for source in kind.values())
        if test is None:
            return _fitted(self.compare, self.solution, inputs)
        own = self.tests[test]
        return _fitted(own.compare or self.compare, self.solution, f"{own.setup}\n{own.source}")

    def rubric_items(self) -> tuple[RubricItem, ...]:
        return self.rubric

    def functions_used(self) -> tuple[str, ...]:
        return self.uses

    def functions_provided(self) -> tuple[str, ...]:
        return self.provides

    def parts(self) -> tuple[Part, ...]:
        return self.library

    def with_library(self, programs: Mapping[str, str]) -> Self:
        copy = self.model_copy()
        needed = {part.question for part in self.library}
        copy._own_programs = {name: programs[name] for name in needed if name in programs}
        return copy

    def parts_in_use(self) -> tuple[Part, ...]:
        own = self._own_programs
        return tuple(replace(p, program=own.get(p.question, p.program)) for p in self.library)

    def data_paths(self) -> Mapping[str, str]:
        return self.data

    def data_given(self) -> tuple[tuple[str, str], ...]:
        return tuple(self.inlined_data.items())

    def inlined(self) -> dict[str, Any]:
        # Through JSON, which has lists where a part has tuples.
        library = json.loads(json.dumps([asdict(part) for part in self.library]))
        # The usual value is left out, so that a question stored without this key stays the same.
        for part in library:
            if part["exact"]:
                del part["exact"]
        keys = {"_library": library, "_data": dict(self.inlined_data)}
        keys["libraries"] = list(self.libraries)
        return {key: value for key, value in keys.items() if value}

    def functions_lacking(self) -> list[str]:
        try:
            table = symtable.symtable(self.solution.removeprefix("\ufeff"), "solution", "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # Running it tells the author more.
            return []
        bound = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        return [name for name in self.provides if name not in bound]

    def libraries_offered(self) -> tuple[str, ...]:
        return with_dependencies(self.libraries)

    def linked(
        self, library: tuple[Part, ...], data: dict[str, str], libraries: Iterable[str] = ()
    ) -> Self:
        offered = with_dependencies([*self.libraries, *libraries])
        return self.model_copy(
            update={"library": library, "inlined_data": data, "libraries": offered}
        )

    def as_part(self, lesson: str, program: str | None = None) -> Part:
        program = self.solution if program is None else program
        free = (test.check or (test.compare or self.compare).up_to for test in self.tests)
        exact = not self.compare.up_to and not any(free)
        return Part(self.id, lesson, self.provides, self.uses, program, self.data_given(), exact)
