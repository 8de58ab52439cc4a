"""An answer in the learner's own words, which staff mark with a rubric."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ...cleaning import clean
from ...context import GradingContext
from ...question import WRONG_FORM, FormData, InvalidAnswer, QuestionSpec, Rubric, RubricItem
from ...result import GradeResult, Verdict, as_block
from ...translation import gettext

A_TEXT = gettext("a text, as a string")
EMPTY = gettext("Write an answer first.")


@dataclass(frozen=True)
class ShownWritten:
    text: str


class WrittenQuestion(QuestionSpec[str]):
    rubric: Annotated[Rubric, Field(min_length=1)]

    def rubric_items(self) -> tuple[RubricItem, ...]:
        return self.rubric

    def total_points(self) -> float:
        return self.points if "points" in self.model_fields_set else self.rubric_points()

    def rubric_share(self) -> float:
        return 1

    def present(self, language: str, seed: str, answer: str | None = None) -> ShownWritten:
        return ShownWritten(answer or "")

    def read_form(self, form: FormData, language: str) -> str:
        # Browsers send a textarea's line ends as CRLF.
        return "".join(form.get("text", ())).replace("\r\n", "\n")

    def parse(self, raw: object, language: str) -> str:
        if not isinstance(raw, str):
            raise InvalidAnswer(WRONG_FORM.format(form=A_TEXT))
        if not any(map(clean, raw.split())):
            raise InvalidAnswer(EMPTY)
        return raw

    def grade(self, answer: str, language: str, context: GradingContext) -> GradeResult:
        return GradeResult(verdict=Verdict.PENDING)

    def right_answer(self) -> str:
        return " ".join(item.text.own for item in self.rubric if item.points > 0)

    def describe(self, answer: str, language: str) -> str:
        return as_block(answer, "markdown")

    def describe_key(self, language: str) -> str:
        earning = (item.text.get(language) for item in self.rubric if item.points > 0)
        return "\n".join("- " + text.strip().replace("\n", "\n  ") for text in earning)

    def prove(self, context: GradingContext) -> set[str]:
        return set()
