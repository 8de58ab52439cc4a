"""The `masked-and-cross` exercise, and right answers to it of which no two are alike."""

from itertools import count
from pathlib import Path
from typing import Any

from kavra_grader.files.lesson import load_lesson
from tests.support import decoder

ROOT = Path(__file__).resolve().parent.parent
QUESTION: Any = load_lesson(ROOT / "lessons/transformers/decoder.yaml").questions[decoder.EXERCISE]
# This exercise is graded by the values that a function returns, not by what it prints.
SHARES: Any = load_lesson(ROOT / "lessons/transformers/arrays.yaml").questions["row-shares"]

_numbers = count()


def distinct_answer() -> str:
    return f"{QUESTION.solution}attempt = {next(_numbers)}\n"


def confirm(printed: str) -> None:
    if printed != QUESTION.expected:
        raise RuntimeError(f"a measured run printed {printed!r}")
