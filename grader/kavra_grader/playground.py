"""The keys of a playground: a form that runs the author's program with the learner's functions."""

import math
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from .numbers import read_number
from .question import InvalidAnswer, Spec
from .text import Text
from .translation import gettext

MAX_TEXT = 80
TOO_LONG = gettext("{label}: type at most {most} characters.")
OUT_OF_RANGE = gettext("{label}: give a number from {low} to {high}.")
Finite = Annotated[float, Field(allow_inf_nan=False)]


class PlaygroundInput(Spec):
    """A text field, or with `number` a slider."""

    label: Text
    text: Text | None = None
    number: Finite | None = None
    min: Finite = 0
    max: Finite = 1
    step: Annotated[Finite, Field(gt=0)] = 0.1

    @model_validator(mode="after")
    def _validate(self) -> Self:
        if (self.text is None) == (self.number is None):
            raise ValueError("give either `text` or `number`, as the value to start with")
        if self.number is not None and not self.min <= self.number <= self.max:
            raise ValueError("`number` must lie between `min` and `max`")
        return self

    def parse(self, typed: str | None, language: str) -> str | float:
        """Without `typed`, returns the value to start with. Raises InvalidAnswer."""
        if self.text is not None:
            text = self.text.get(language) if typed is None else typed
            if len(text) > MAX_TEXT:
                raise InvalidAnswer(TOO_LONG.format(label=self.label, most=MAX_TEXT))
            return "".join(filter(str.isprintable, text))
        number = self.number if typed is None else read_number(typed[:MAX_TEXT], "en")
        if number is None or not (math.isfinite(number) and self.min <= number <= self.max):
            ends = {"low": f"{self.min:g}", "high": f"{self.max:g}"}
            raise InvalidAnswer(OUT_OF_RANGE.format(label=self.label, **ends))
        return float(number)


class Playground(Spec):
    inputs: Annotated[
        dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")], PlaygroundInput],
        Field(max_length=8),
    ]
    program: Annotated[str, Field(pattern=r"\S")]
    axes: Annotated[tuple[Text, ...], Field(max_length=3)] = ()
    """The names of the axes of `maps` before its last two."""

    def parse(self, typed: Mapping[str, str], language: str) -> dict[str, str | float]:
        """Returns the program's variables. Raises InvalidAnswer."""
        values = {name: each.parse(typed.get(name), language) for name, each in self.inputs.items()}
        return {"language": language, **values}
