"""The result of grading. Everything in a GradeResult may be shown to the learner."""

import json
import re
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from kavra_sandbox import Variable

from .text import Text
from .translation import gettext


class Verdict(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output-limit"
    INVALID = "invalid"
    FAILED = "failed"
    RAN = "ran"
    """An ungraded run that ended normally."""
    PENDING = "pending"
    """The answer is for a person to mark."""


# Most results have no tables or pictures, and store nothing for them.
UNLESS_EMPTY = Field(exclude_if=lambda value: not value)


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Feedback(_Frozen):
    """One remark on an answer.

    `message` is Markdown, with the learner's own text marked as code.
    """

    code: str
    message: Text


class Array(_Frozen):
    """An array to draw.

    `cells` is flat, or None if there are too many. NaN and infinities are strings.
    """

    shape: tuple[int, ...]
    cells: tuple[bool | int | float | str, ...] | None


class ArrayPair(_Frozen):
    expected: Array
    actual: Array | None
    differing: tuple[int, ...] = ()


class ShownCell(NamedTuple):
    text: str
    differs: bool


class ShownTable(_Frozen):
    """Some rows and columns of a data frame. Each row starts with the `levels` of its index."""

    shape: tuple[int, int]
    levels: int
    header: tuple[ShownCell, ...]
    rows: tuple[tuple[ShownCell, ...], ...]

    @property
    def is_whole(self) -> bool:
        return self.shape == (len(self.rows), len(self.header) - self.levels)


class TablePair(_Frozen):
    expected: ShownTable | None = None
    actual: ShownTable


class Picture(_Frozen):
    """A figure, as a `data:` URL of a PNG or JPEG file that the grader made from its pixels."""

    url: str
    width: int
    height: int
    description: Text
    """Plain text."""


class HeatMaps(_Frozen):
    """Square maps with the same `labels` on their rows and columns. `axes` names the others."""

    axes: tuple[Text, ...]
    labels: tuple[str, ...]
    array: Array


class Check(_Frozen):
    """One test or run of a program. A hidden one has only its name and `passed`."""

    name: Text
    passed: bool | None
    hidden: bool = False
    run: str = ""
    """The statements that ran before `call`."""
    call: str = ""
    raises: str = ""
    """The exception that `call` must raise."""
    inputs: dict[str, str] = {}
    expected: str | None = None
    actual: str | None = None
    arrays: tuple[ArrayPair, ...] = ()
    tables: Annotated[tuple[TablePair, ...], UNLESS_EMPTY] = ()
    pictures: Annotated[tuple[Picture, ...], UNLESS_EMPTY] = ()
    expected_pictures: Annotated[tuple[Picture, ...], UNLESS_EMPTY] = ()
    runnable: Annotated[str, UNLESS_EMPTY] = ""
    """The test as code, for a learner to copy."""
    variables: Annotated[tuple[Variable, ...], UNLESS_EMPTY] = ()


class GradeResult(_Frozen):
    verdict: Verdict
    score: float | None = None
    mistake: str | None = None
    feedback: tuple[Feedback, ...] = ()
    stdout: str = ""
    stderr: str = ""
    line: int | None = None
    """The faulty line: the one that a pointer names, or else the one that raised an exception."""
    origin: str | None = None
    """The id of the earlier exercise whose function caused the failure."""
    checks: tuple[Check, ...] = ()
    pictures: Annotated[tuple[Picture, ...], UNLESS_EMPTY] = ()
    """The figures that the program drew outside its tests."""
    variables: Annotated[tuple[Variable, ...], UNLESS_EMPTY] = ()
    """Of an ungraded run: what each line made, outside the tests."""
    heat_maps: Annotated[HeatMaps | None, UNLESS_EMPTY] = None

    @classmethod
    def scored(cls, score: float, **details: Any) -> Self:
        partial = Verdict.PARTIAL if score > 0 else Verdict.WRONG
        return cls(verdict=Verdict.CORRECT if score >= 1 else partial, score=score, **details)

    @classmethod
    def invalid(cls, message: Text, code: str = "invalid", line: int | None = None) -> Self:
        feedback = (Feedback(code=code, message=message),)
        return cls(verdict=Verdict.INVALID, feedback=feedback, line=line)

    @classmethod
    def failed(cls) -> Self:
        return cls(verdict=Verdict.FAILED, feedback=(Feedback(code="failed", message=OUR_FAULT),))


OUR_FAULT = gettext(
    "We could not grade this, and the fault is ours. It used no attempt; please try again."
)


def shortened(text: str, most: int) -> str:
    """Cuts out the middle of `text`, so that it takes about `most` bytes as JSON."""
    keep = min(len(text), most)
    while True:
        start, end = text[: keep // 2], text[len(text) - (keep - keep // 2) :]
        if (stored := len(json.dumps(start + end)) - 2) <= most:
            return text if keep == len(text) else f"{start} […] {end}"
        keep = min(keep * most // stored, keep * 9 // 10)


def as_code(text: object, longest: int = 80) -> str:
    """Markdown that shows `text` literally, on one line, whatever it holds."""
    line = " ".join(str(text).splitlines()) or " "
    line = line if len(line) <= longest else f"{line[:longest]}…"
    # An invisible character would go unnoticed, or reverse the direction of the sentence.
    line = "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in line)
    fence = "`"
    while fence in line:
        fence += "`"
    return f"{fence} {line} {fence}" if len(fence) > 1 else f"`{line}`"


def as_block(text: str, language: str = "") -> str:
    """Markdown that shows `text` literally, with its lines."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
