"""The base class of question types, and the errors that they raise."""

import keyword
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from .context import GradingContext
from .markup import Mention
from .pointer import Pointer
from .result import GradeResult
from .text import Text
from .translation import gettext

AnswerT = TypeVar("AnswerT")
FormData = Mapping[str, Sequence[str]]
KeyPath = tuple[str | int, ...]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=64)]
Points = Annotated[float, Field(gt=0, le=1000)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Expression = Annotated[str, Field(pattern=r"\S", max_length=2000)]
Expressions = Annotated[
    dict[Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")], Expression],
    Field(max_length=50),
]
Content = Literal["markdown", "code", "data"]
# Marks a field that Kavra fills in, so that error messages do not suggest it to authors.
INTERNAL_FIELD = "internal"
# Maps the name of a warning to the author's reason for accepting it.
Waivers = Annotated[dict[Id, Annotated[str, Field(pattern=r"\S")]], Field(exclude=True)]


class Spec(BaseModel):
    """The base class of the parts of a lesson file. It is frozen, and refuses unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class RubricItem(Spec):
    """Something that staff look for when they mark by hand. Negative points are a deduction."""

    id: Id
    text: Text
    points: Annotated[float, Field(ge=-1000, le=1000)]


MAX_RUBRIC_ITEMS = 20
Rubric = Annotated[tuple[RubricItem, ...], Field(max_length=MAX_RUBRIC_ITEMS)]


class InvalidAnswer(Exception):
    """The answer is empty or cannot be read. It costs no attempt."""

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
    place: KeyPath
    message: str
    level: Literal["error", "warning"] = "error"
    name: str = ""
    """The name under which an author can waive this warning."""
    mention: Mention | None = None
    """The words at `place` that the finding is about, for an exact line and column."""


WRONG_FORM = gettext("This question takes {form} as its answer.")
STRINGS = gettext("a list of strings")


def strings(raw: object, form: Text = STRINGS) -> list[str]:
    if not isinstance(raw, list | tuple) or not all(isinstance(entry, str) for entry in raw):
        raise InvalidAnswer(WRONG_FORM.format(form=form))
    return list(raw)


class QuestionSpec(Spec, Generic[AnswerT]):
    """A question as its author wrote it.

    `AnswerT` is a parsed answer, and must be plain JSON data.
    """

    needs_sandbox: ClassVar[bool] = False
    code_keys: ClassVar[frozenset[str]] = frozenset()
    data_keys: ClassVar[frozenset[str]] = frozenset()
    """The keys that hold programs, and those that hold plain values. All others are Markdown."""

    id: Id
    type: str
    title: Text | None = None
    prompt: Text
    explanation: Text | None = None
    hints: tuple[Text, ...] = ()
    points: Points = 1
    waive: Waivers = {}

    # With `params`, this object is only a stand-in. Its variants are the questions to grade.
    params: Expressions = {}
    require: Annotated[tuple[Expression, ...], Field(max_length=50)] = ()
    variants: Annotated[int, Field(ge=1, le=200)] | None = None
    example: Expressions = {}

    @model_validator(mode="after")
    def _variant_keys_fit(self) -> Self:
        for key in ("require", "variants", "example"):
            if getattr(self, key) and not self.params:
                raise AuthoringError(f"`{key}` goes with `params`", key)
        if unknown := sorted(self.example.keys() - self.params.keys()):
            raise AuthoringError(f"`{unknown[0]}` is not among `params`", "example", unknown[0])
        if reserved := sorted(self.params.keys() & {"np", "rng", "math", *keyword.kwlist}):
            raise AuthoringError(f"`{reserved[0]}` cannot be a parameter", "params", reserved[0])
        return self

    @model_validator(mode="after")
    def _rubric_fits(self) -> Self:
        ids = [item.id for item in self.rubric_items()]
        for index, name in enumerate(ids):
            if name in ids[:index]:
                raise AuthoringError(f"the id `{name}` stands twice", "rubric", index, "id")
        if ids and not self.rubric_points():
            raise AuthoringError("a rubric needs an item with points above 0", "rubric")
        return self

    def rubric_items(self) -> tuple[RubricItem, ...]:
        """For a type that staff can mark by hand, returns what they mark with. It is a key."""
        return ()

    def rubric_points(self) -> float:
        return round(sum(max(item.points, 0) for item in self.rubric_items()), 9)

    def total_points(self) -> float:
        """Returns what the question is worth, with its rubric."""
        return round(self.points + self.rubric_points(), 9)

    def rubric_share(self) -> float:
        """Returns the share of the total that is marked by hand, from 0 to 1."""
        return self.rubric_points() / self.total_points()

    @classmethod
    def content_at(cls, source: Mapping[str, Any], path: KeyPath) -> Content:
        """Says what kind of string is at this place, so that values are written to fit."""
        if not cls.data_keys.isdisjoint(path):
            return "data"
        return "markdown" if cls.code_keys.isdisjoint(path) else "code"

    @field_validator("prompt")
    @classmethod
    def _prompt_is_not_empty(cls, prompt: Text) -> Text:
        if not prompt.own.strip():
            raise ValueError("`prompt` is empty; put it in quotes if it starts with #")
        return prompt

    @abstractmethod
    def present(self, language: str, seed: str, answer: AnswerT | None = None) -> Any:
        """Returns what a learner may see, with their `answer` filled in.

        `seed` fixes any shuffle.
        """

    @abstractmethod
    def read_form(self, form: FormData, language: str) -> object:
        """Extracts the raw answer from a submitted HTML form, for `parse`."""

    @abstractmethod
    def parse(self, raw: object, language: str) -> AnswerT:
        """Validates a raw answer, and returns the form in which it is stored.

        Raises InvalidAnswer.
        """

    def parse_stored(self, stored: object, language: str) -> AnswerT:
        """Parses a stored answer again, perhaps for a newer version. Raises InvalidAnswer."""
        return self.parse(stored, language)

    @abstractmethod
    def grade(self, answer: AnswerT, language: str, context: GradingContext) -> GradeResult:
        """Grades a parsed answer.

        Raises SandboxError or AuthoringError, which are no fault of the learner.
        """

    @abstractmethod
    def right_answer(self) -> AnswerT:
        """Returns a parsed answer that earns the full score."""

    @abstractmethod
    def describe(self, answer: AnswerT, language: str) -> str:
        """Writes an answer as Markdown, with whatever the learner typed marked as code."""

    def describe_key(self, language: str) -> str:
        return self.describe(self.right_answer(), language)

    def option_list(self, language: str) -> list[tuple[str, str, bool]]:
        """For a type with options, returns each one's key, its text, and whether it is right."""
        return []

    def known_mistakes(self) -> list[tuple[str, AnswerT]]:
        """Returns likely wrong answers, each with its mistake's id. The author's come first."""
        return []

    def run(self, answer: AnswerT, context: GradingContext) -> GradeResult:
        """Tries an answer without grading it. Only for types that need a sandbox."""
        raise TypeError(f"a {self.type} question cannot be run")

    def run_shown_tests(self, answer: AnswerT, context: GradingContext) -> GradeResult:
        """Like `run`, but says which of the tests that a learner can see are passed."""
        return self.run(answer, context)

    def may_point(self, result: GradeResult) -> bool:
        """Says whether a search for the faulty line is worth starting."""
        return False

    def point(
        self, answer: AnswerT, result: GradeResult, context: GradingContext, seconds: float
    ) -> Pointer | None:
        """Searches that long for the faulty line of a graded answer. When unsure, returns None."""
        return None

    def prove(self, context: GradingContext) -> set[str]:
        """Raises AuthoringError unless this variant is sound. Returns the mistakes that pass."""
        language = next(iter(self.prompt.root))
        try:
            key = self.parse_stored(self.right_answer(), language)
        except InvalidAnswer as error:
            raise AuthoringError(f"its key is not a valid answer: {error}") from None
        if self.grade(key, language, context).score != 1:
            raise AuthoringError("its key does not earn full marks")
        return set()

    def check(self, context: GradingContext) -> Iterator[Finding]:
        """Yields the author's errors that can be found only by running something."""
        return iter(())
