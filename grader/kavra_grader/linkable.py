"""What loading a lesson asks of a question that takes part in the library."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from .library import Part
from .question import QuestionSpec


@runtime_checkable
class Linkable(Protocol):
    @property
    def data(self) -> Mapping[str, str]:
        """Each ready-made name, with the path of its file."""

    def functions_used(self) -> tuple[str, ...]: ...

    def functions_provided(self) -> tuple[str, ...]: ...

    def functions_lacking(self) -> list[str]:
        """Those that it provides, and its solution does not define."""

    def linked(self, library: tuple[Part, ...], data: dict[str, str]) -> QuestionSpec[Any]: ...

    def as_part(self, lesson: str, program: str | None = None) -> Part:
        """By default with its solution."""
