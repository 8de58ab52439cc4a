"""An author's errors and warnings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, order=True)
class Problem:
    path: Path
    line: int
    column: int
    message: str
    level: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        line = re.sub(r"[ \n]+", " ", self.message).strip()
        # An invisible character is often the very cause.
        message = "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in line)
        return f"{self.path}:{self.line}:{self.column}: {self.level}: {message}"


class LessonError(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))
