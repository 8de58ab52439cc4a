"""The keys of a code question."""

import keyword
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from kavra_sandbox import Limits

from ...compare.output import Comparison
from ...question import Flaw, Id, Points, Question, Spec
from ...text import Text


def _python_name(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"`{name}` is not a Python name")
    return name


Name = Annotated[str, AfterValidator(_python_name)]
Source = Annotated[str, Field(pattern=r"\S")]
Kind = dict[Name, Source]
Kinds = Annotated[tuple[Kind, ...], Field(max_length=20)]


class Test(Spec):
    name: Text
    call: Source
    setup: str = ""
    hidden: bool = False
    points: Points = 1
    unchanged: tuple[Name, ...] = ()


class AuthorsMistake(Spec):
    id: Id
    replace: tuple[Annotated[str, Field(min_length=1)], str]
    say: Text


class RunLimits(Spec):
    seconds: Annotated[float, Field(gt=0, le=30)] = 2
    memory_mb: Annotated[int, Field(ge=1, le=1024)] = 256

    def for_sandbox(self) -> Limits:
        return Limits(self.seconds, self.memory_mb)


class CodeSpec(Question[str]):
    starter: Text = Text({"en": ""})
    solution: Source
    expected: str | None = None
    vary: Kinds = ()
    tests: Annotated[tuple[Test, ...], Field(max_length=100)] = ()
    mistakes: Annotated[tuple[AuthorsMistake, ...], Field(max_length=50)] = ()
    compare: Comparison = Comparison()
    limits: RunLimits = RunLimits()

    @field_validator("vary", mode="before", json_schema_input_type=Kind | Kinds)
    @classmethod
    def _one_kind_alone(cls, value: Any) -> Any:
        return [value] if isinstance(value, dict) else value

    @model_validator(mode="after")
    def _sound(self) -> Self:
        for index, kind in enumerate(self.vary):
            if all(name.startswith("_") for name in kind):
                raise Flaw("`vary` needs a name that does not start with `_`", "vary", index)
        ids = [mistake.id for mistake in self.mistakes]
        for index, mistake in enumerate(self.mistakes):
            if mistake.id in ids[:index]:
                raise Flaw(f"the id `{mistake.id}` stands twice", "mistakes", index, "id")
        return self
