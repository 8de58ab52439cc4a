"""Pick the right option, or all the right ones."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from ...context import GradingContext
from ...items import (
    STORED,
    Item,
    Names,
    ShownItem,
    bullets,
    names_for,
    refuse_repeats,
    show,
    shuffled,
    texts_for,
)
from ...question import AuthoringError, FormData, InvalidAnswer, QuestionSpec, strings
from ...result import Feedback, GradeResult
from ...text import Text
from ...translation import gettext

NOTHING_CHOSEN = gettext("Choose an option first.")
MORE_ARE_RIGHT = gettext("What you chose is right, but there are more right options.")


class Option(Item):
    correct: bool = False
    feedback: Text | None = None


@dataclass(frozen=True)
class ShownChoice:
    options: list[ShownItem]
    several: bool
    chosen: list[str]


class ChoiceQuestion(QuestionSpec[list[str]]):
    data_keys = frozenset({"correct"})

    options: Annotated[tuple[Option, ...], Field(min_length=2, max_length=100)]

    @model_validator(mode="after")
    def _validate(self) -> Self:
        refuse_repeats(self.options, "options")
        if not self._right_count:
            raise AuthoringError(
                "no option has `correct: true`; add it to the right one", "options"
            )
        return self

    @property
    def _right_count(self) -> int:
        return sum(option.correct for option in self.options)

    def present(self, language: str, seed: str, answer: list[str] | None = None) -> ShownChoice:
        options = shuffled(self.options, seed)
        return ShownChoice(
            [show(option, language) for option in options],
            several=self._right_count > 1,
            chosen=[option.token for option in options if option.key in (answer or ())],
        )

    def read_form(self, form: FormData, language: str) -> list[str]:
        return names_for(self.options, form.get("option", ()), language)

    def parse(self, raw: object, language: str) -> list[str]:
        keys = set(map(Names(self.options, language).key_of, strings(raw)))
        if not keys:
            raise InvalidAnswer(NOTHING_CHOSEN)
        return sorted(keys)

    def parse_stored(self, stored: object, language: str) -> list[str]:
        return self.parse(stored, STORED)

    def right_answer(self) -> list[str]:
        return sorted(option.key for option in self.options if option.correct)

    def describe(self, answer: list[str], language: str) -> str:
        return bullets(texts_for(self.options, answer, language))

    def option_list(self, language: str) -> list[tuple[str, str, bool]]:
        return [(option.key, option.text.get(language), option.correct) for option in self.options]

    def grade(self, answer: list[str], language: str, context: GradingContext) -> GradeResult:
        # In the answer's order, since the author's order may tell which option is right.
        chosen = [option for key in answer for option in self.options if option.key == key]
        balance = sum(1 if option.correct else -1 for option in chosen)
        feedback = [Feedback(code="option", message=o.feedback) for o in chosen if o.feedback]
        if balance == len(chosen) < self._right_count:
            feedback.append(Feedback(code="incomplete", message=MORE_ARE_RIGHT))
        return GradeResult.scored(max(balance, 0) / self._right_count, feedback=feedback)
