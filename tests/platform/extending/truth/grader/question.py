"""Say whether a statement is true."""

from dataclasses import dataclass

from kavra_grader.context import GradingContext
from kavra_grader.question import FormData, InvalidAnswer, QuestionSpec
from kavra_grader.result import GradeResult
from kavra_grader.translation import gettext

UNANSWERED = gettext("Say whether the statement is true.")
WORDS = {True: gettext("It is true."), False: gettext("It is false.")}


@dataclass(frozen=True)
class ShownTruth:
    chosen: bool | None


class TruthQuestion(QuestionSpec[bool]):
    holds: bool

    def present(self, language: str, seed: str, answer: bool | None = None) -> ShownTruth:
        return ShownTruth(answer)

    def read_form(self, form: FormData, language: str) -> bool | None:
        return {"yes": True, "no": False}.get("".join(form.get("holds", ())))

    def parse(self, raw: object, language: str) -> bool:
        if not isinstance(raw, bool):
            raise InvalidAnswer(UNANSWERED)
        return raw

    def right_answer(self) -> bool:
        return self.holds

    def describe(self, answer: bool, language: str) -> str:
        return WORDS[answer].get(language)

    def grade(self, answer: bool, language: str, context: GradingContext) -> GradeResult:
        return GradeResult.scored(float(answer == self.holds))
