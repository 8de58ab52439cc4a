"""What every question type provides: load (the model itself), present, parse and grade."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator

from .context import GradingContext
from .markup import Mention
from .result import GradeResult
from .text import Text
from .translation import gettext

AnswerT = TypeVar("AnswerT")
Form = Mapping[str, Sequence[str]]
Place = tuple[str | int, ...]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=64)]
Points = Annotated[float, Field(gt=0, le=1000)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
# The title of a field that only a shorthand fills.
UNWRITTEN = "unwritten"
# The name of a warning, and the author's reason to let it stand.
Waivers = Annotated[dict[Id, Annotated[str, Field(pattern=r"\S")]], Field(exclude=True)]


class Spec(BaseModel):
    """A part of a lesson file."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class InvalidAnswer(Exception):
    """There is no usable answer. It costs no attempt."""

    def __init__(self, message: Text, *, code: str = "invalid", line: int | None = None) -> None:
        super().__init__(message.own)
        self.message = message
        self.code = code
        self.line = line


class AuthoringError(ValueError):
    """An author's error, at `place` within the question."""

    def __init__(self, message: str, *place: str | int, mention: Mention | None = None) -> None:
        super().__init__(message)
        self.place = place
        self.mention = mention


@dataclass(frozen=True)
class Finding:
    place: Place
    message: str
    level: Literal["error", "warning"] = "error"
    name: str = ""
    """What a waiver calls this warning."""
    mention: Mention | None = None
    """The words at `place` that it is about."""


WRONG_FORM = gettext("This question takes {form} as its answer.")
STRINGS = gettext("a list of strings")


def strings(raw: object, form: Text = STRINGS) -> list[str]:
    if not isinstance(raw, list | tuple) or not all(isinstance(entry, str) for entry in raw):
        raise InvalidAnswer(WRONG_FORM.format(form=form))
    return list(raw)


class QuestionSpec(Spec, Generic[AnswerT]):
    """A parsed answer is plain JSON data, fit to be stored."""

    needs_sandbox: ClassVar[bool] = False

    id: Id
    type: str
    prompt: Text
    explanation: Text | None = None
    hints: tuple[Text, ...] = ()
    points: Points = 1
    waive: Waivers = {}

    @field_validator("prompt")
    @classmethod
    def _asks_something(cls, prompt: Text) -> Text:
        if not prompt.own.strip():
            raise ValueError("`prompt` is empty; put it in quotes if it starts with #")
        return prompt

    @abstractmethod
    def present(self, language: str, seed: str, answer: AnswerT | None = None) -> Any:
        """What a learner may see, with their own `answer` filled in. `seed` fixes any shuffle."""

    @abstractmethod
    def read_form(self, form: Form, language: str) -> object:
        """The answer in a form that was built from `present`, ready for `parse`."""

    @abstractmethod
    def parse(self, raw: object, language: str) -> AnswerT:
        """Raises InvalidAnswer."""

    def reread(self, stored: object, language: str) -> AnswerT:
        """Takes what `parse` gave, perhaps for an older version. Raises InvalidAnswer."""
        return self.parse(stored, language)

    @abstractmethod
    def grade(self, answer: AnswerT, language: str, context: GradingContext) -> GradeResult:
        """Raises SandboxError or AuthoringError, neither of which is the learner's fault."""

    @abstractmethod
    def right_answer(self) -> AnswerT:
        """One that earns the full score, as `parse` would give it."""

    @abstractmethod
    def describe(self, answer: AnswerT, language: str) -> str:
        """An answer as Markdown, in which whatever a learner typed stands as code."""

    def picks(self, language: str) -> list[tuple[str, str, bool]]:
        """Where an answer is a list of options: each one's key and text, and if it is right."""
        return []

    def known_mistakes(self) -> list[tuple[str, AnswerT]]:
        """Answers that are probably wrong, each with its mistake's id. The author's come first."""
        return []

    def run(self, answer: AnswerT, context: GradingContext) -> GradeResult:
        """Tries an answer without grading it. Only for types that need a sandbox."""
        raise TypeError(f"a {self.type} question cannot be run")

    def check(self, context: GradingContext) -> Iterator[Finding]:
        """The author's errors that only running something can find."""
        return iter(())
