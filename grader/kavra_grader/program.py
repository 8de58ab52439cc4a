"""The base class of questions whose answer is a program.

Such a question may use the functions of earlier exercises, and provide some to later ones.
"""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from .context import GradingContext
from .library import Part
from .playground import Playground
from .question import QuestionSpec
from .question_files import QuestionFiles
from .result import GradeResult

LibraryName = Literal["scipy", "pandas", "matplotlib", "sklearn", "torch"]


class ProgramSpec(QuestionFiles, QuestionSpec[str]):
    playground: Playground | None = None

    def play(self, values: Mapping[str, object], context: GradingContext) -> GradeResult:
        """Runs the playground with what its `parse` returned."""
        raise TypeError(f"a {self.type} question has no playground")

    @abstractmethod
    def functions_used(self) -> tuple[str, ...]: ...

    @abstractmethod
    def functions_provided(self) -> tuple[str, ...]: ...

    @abstractmethod
    def functions_lacking(self) -> list[str]:
        """The functions that the question promises, but its solution does not define."""

    @abstractmethod
    def data_paths(self) -> Mapping[str, str]:
        """The path of each data file, by the name under which a program finds its value."""

    @abstractmethod
    def data_given(self) -> tuple[tuple[str, str], ...]:
        """The name and the JSON of each data file."""

    @abstractmethod
    def libraries_offered(self) -> tuple[str, ...]:
        """What a program may import besides numpy."""

    @abstractmethod
    def linked(
        self, library: tuple[Part, ...], data: dict[str, str], libraries: Iterable[str] = ()
    ) -> Self:
        """A copy that holds the earlier exercises and the data that the question names.

        It also offers the `libraries` of its lesson and of those exercises.
        """

    @abstractmethod
    def inlined(self) -> dict[str, Any]:
        """What `linked` added, as the JSON keys that are stored with the question."""

    @abstractmethod
    def parts(self) -> tuple[Part, ...]:
        """The earlier exercises that the question needs, in running order, with their solutions."""

    @abstractmethod
    def with_library(self, programs: Mapping[str, str]) -> Self:
        """A copy that runs a learner's own `programs`, by question id, in place of solutions."""

    @abstractmethod
    def parts_in_use(self) -> tuple[Part, ...]:
        """Like `parts`, but with the programs that `with_library` put in."""

    @abstractmethod
    def as_part(self, lesson: str, program: str | None = None) -> Part:
        """This question as part of a later one's library. `program` defaults to the solution."""


def parts_of(question: QuestionSpec[Any]) -> tuple[Part, ...]:
    """The earlier exercises that a question of any type needs."""
    return question.parts() if isinstance(question, ProgramSpec) else ()


def libraries_of(question: QuestionSpec[Any]) -> tuple[str, ...]:
    return question.libraries_offered() if isinstance(question, ProgramSpec) else ()


def functions_provided_by(question: QuestionSpec[Any]) -> tuple[str, ...]:
    return question.functions_provided() if isinstance(question, ProgramSpec) else ()


def playground_of(question: QuestionSpec[Any]) -> Playground | None:
    return question.playground if isinstance(question, ProgramSpec) else None
