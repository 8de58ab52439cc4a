"""A known wrong program, and what to tell a learner whose answer behaves like it."""

from dataclasses import dataclass
from typing import Literal

from ....text import Text

Symptom = Literal["values", "nan", "crash"]


@dataclass(frozen=True)
class Mistake:
    id: str
    program: str
    say: Text
    symptom: Symptom = "values"
    """How it shows. A few mistakes give no wrong numbers, but NaN or a crash on some inputs."""
