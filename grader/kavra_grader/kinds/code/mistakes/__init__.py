"""The usual wrong programs, derived from a solution's syntax tree."""

from dataclasses import dataclass

from ....text import Text


@dataclass(frozen=True)
class Mistake:
    id: str
    program: str
    say: Text


def derive(solution: str) -> list[Mistake]:
    return []
